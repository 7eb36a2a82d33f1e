import type { Context } from '../../diagnosis/context';
import type { FoundUpgrade } from '../../diagnosis/platform';
import { quote } from '../../diagnosis/prose';
import { defineSignal } from '../../diagnosis/signals/signal';
import { refTo } from '../../model/ref';
import { KubeadmUpgrade } from './kinds';
import { standing } from './transcript';

const PACKAGE = 'kube(?:adm|let|ctl)';
const FROZEN = String.raw`apt\.kubernetes\.io|packages\.cloud\.google\.com/(?:apt kubernetes|yum/repos/kubernetes)`;

export const notOffered = defineSignal({
  literal: [
    "' was not found",
    'Unable to locate package kube',
    'argument: kube',
    'No package kube',
    'apt.kubernetes.io',
    'packages.cloud.google.com',
    'isv:kubernetes',
    'without --allow-change-held',
  ],
  pattern: new RegExp(
    String.raw`for '${PACKAGE}' was not found|(?:locate package|No match for argument:|No package) ${PACKAGE}|(?<held>without --allow-change-held)|(?<key>(?:EXPKEYSIG|NO_PUBKEY) \w+ isv:kubernetes)|(?<frozen>${FROZEN})(?=.*(?:404|not have a Release|no longer has))`,
  ),
  about: (_, { log }) => (log?.isLoose ? refTo(KubeadmUpgrade, 'packages') : undefined),
  role: 'fault',
});

/** A repository that complains may not be needed. A package that was asked for is. */
export function failedInstall(context: Context): FoundUpgrade | undefined {
  const hit = standing(context, notOffered).find(
    (found) => !found.captures.key && !found.captures.frozen && context.isCurrent(found, 120),
  );
  const subject = hit?.about[0];
  if (!subject) return undefined;
  const why = `The new packages are not installed: ${quote(hit.text, 160)}.`;
  const waits = [{ on: subject, until: 'installed', why, message: hit.text, evidence: [hit] }];
  return { subject, status: 'blocked', summary: why, evidence: [hit], waits };
}
