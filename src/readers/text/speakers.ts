import { kindNamed } from '../kind-names';
import { sternPrefix } from '../logs/line';
import type { Speaker } from '../types';
import { type Hint, hintOfPath } from './hint';

/** The kubelet's own names, under /var/log/containers and /var/log/pods. */
const NODE_LOGS = [
  /(?:^|\/)(?<pod>[^/_]+)_(?<namespace>[^/_]+)_(?<container>[^/_]+)-[0-9a-f]{64}\.log$/,
  /(?:^|\/)(?<namespace>[^/_]+)_(?<pod>[^/_]+)_[0-9a-f-]{32,36}\/(?<container>[^/]+)\/\d+\.log[^/]*$/,
];

export function speakerOfNodeLog(path: string): Speaker | undefined {
  const names = NODE_LOGS.map((pattern) => pattern.exec(path)?.groups).find(Boolean);
  return names && { ...names };
}

const LOG_START =
  /^==== START logs for container (?<container>\S+) of pod (?<namespace>[^\s/]+)\/(?<pod>\S+) ====$/;

const VIEW_TITLE = /^(?<view>[A-Za-z]{3,40})\((?<subject>[\w./:-]{1,600})\)(?:\[\w{1,10}\])?(?: <.*>)?$/;

/** k9s names what a box shows: 'Logs(shop/web-0:app)[tail]', 'Pods(shop)[3]'. */
function hintOfViewTitle(text: string): Hint | undefined {
  const { view = '', subject = '' } = VIEW_TITLE.exec(text)?.groups ?? {};
  const [, namespace, pod, container] = /^([^/]+)\/([^:]+)(?::(.+))?$/.exec(subject) ?? [];
  if (view === 'Logs') return { verb: 'logs', kinds: [], speaker: { namespace, pod, container } };
  const kind = view && !pod ? kindNamed(view.toLowerCase()) : undefined;
  return (
    kind && { verb: 'get', kinds: [kind], namespace: subject === 'all' ? undefined : subject, speaker: {} }
  );
}

/** What `cluster-info dump`, `systemctl status` and k9s print above a log, and `tail` and `head` above a file. */
export function hintOfMarker(text: string): Hint | undefined {
  const unit = /^[\u25cf\u25cb\u00d7*] ([\w@.-]+)\.service(?: - |$)/.exec(text)?.[1];
  if (unit) return { verb: 'logs', kinds: [], speaker: { unit } };
  if (!text.startsWith('==')) return hintOfViewTitle(text);
  const names = LOG_START.exec(text)?.groups;
  if (names) return { verb: 'marked log', kinds: [], speaker: { ...names } };
  const file = /^==> (.{1,500}) <==$/.exec(text)?.[1];
  return file ? { ...hintOfPath(file), file, speaker: speakerOfNodeLog(file) ?? {} } : undefined;
}

/** A log without a last line break has the marker on its own last line. */
export const endsMarkedLog = (text: string): boolean =>
  text.endsWith(' ====') && text.includes('==== END logs for container ');

/** `kubectl logs --prefix`, and stern. */
export function speakerOfPrefix(text: string, { namespace, command }: Speaker): Speaker | undefined {
  const names = text.startsWith('[pod/')
    ? /^\[pod\/(?<pod>[^/\s]+)\/(?<container>[^\]\s]+)\]/.exec(text)?.groups
    : sternPrefix(text);
  return names && { namespace, command, pod: names.pod, container: names.container };
}

/** Controllers end a pod's name with five characters from an alphabet without vowels. */
export const GENERATED_POD = /^[a-z0-9][a-z0-9.-]*-[bcdfghjklmnpqrstvwxz2456789]{5}$/;

/** 'Logs of the `web-7d9c-x2x4z` pod:' ends the log above it, and may say whose the next is. */
export function hintOfLogCaption(text: string): Hint | undefined {
  if (text.length > 200 || !/:[*_]*$/.test(text) || !/(?<![\w/.-])logs?\b/i.test(text)) return undefined;
  const words = text.split(/[^\w.-]+/);
  const [pod, other] = words.filter((word) => GENERATED_POD.test(word));
  const unit = words
    .map((word) => word.toLowerCase())
    .find((word) => /^(?:kubelet|crio|containerd|rke2-(?:server|agent)|rancher-system-agent)$/.test(word));
  return { verb: 'logs', kinds: [], speaker: pod && !other ? { pod } : { unit } };
}
