import { ignored, type Layout, log, type LogDetails, resources } from '../layout';
import type { Parts } from '../path-pattern';
import type { Root } from '../root';
import { parseDateOutput } from '../times';

/** The names at the top are symbolic links to these. */
const HOSTNAME = ['sos_commands/host/hostname', 'hostname', 'etc/hostname'];
const DATE = ['sos_commands/date/date_--utc', 'sos_commands/date/date', 'date'];

function onHost({ options = '' }: Parts, root: Root): LogDetails {
  return {
    node: HOSTNAME.map((path) => root.files.get(path)?.lastLines[0]?.trim()).find(Boolean),
    unit: /_(?:--unit|-u)_([^_]+?)(?:\.service)?(?:_|$)/.exec(options)?.[1],
    isPrevious: /_(--boot|-b)_-1/.test(options) || undefined,
  };
}

/** The sosreport of one node. Of its tens of thousands of files, only journals, logs and kubectl's output are read. */
export const sosreport: Layout = {
  id: 'sosreport',
  marker: 'sos_(commands|logs|reports)/**',
  keeps: '**',
  routes: [
    log('sos_(commands|strings)/*/journalctl(?!_--(disk-usage|list-boots)){options}(.tailed)?', onHost),
    log('var/log/pods/(?<namespace>[^/_]+)_(?<pod>[^/_]+)_*/{container}/*', onHost),
    log('var/log/(messages|syslog)(?<rotated>[-.]\\d+)?', onHost),
    log('sos_commands/(crio/containers/logs/*|rpmostree/rpm-ostree_status*|kernel/dmesg)', onHost),
    resources('sos_commands/(openshift|kubernetes)/(*/)?(*/)?(oc|kubectl)_*'),
    ignored('**'),
  ],
  async facts(root) {
    const lines = (await Promise.all(DATE.map((path) => root.lines(path)))).flat();
    const times = lines.map((line) => parseDateOutput(line.replace(/^ *\w+ time: /, '')));
    return { capturedAt: times.find((time) => time !== undefined) };
  },
};
