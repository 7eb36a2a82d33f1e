import { withoutUndefined } from '../model/json';
import type { Section } from '../readers/types';
import type { LogDetails } from './layout';
import type { Log, Origin, ReadFile } from './types';

/** What a section says of itself beats what its file's name suggests. */
export const logsOfSections = (sections: Section[], origin: Origin, details: LogDetails = {}): Log[] =>
  sections.map((section) => ({
    ...origin,
    ...withoutUndefined(details),
    ...withoutUndefined(section),
    section,
  }));

/** A file known to be a log is one, whatever its lines resembled, unless they name several speakers. */
export function logsOfLogFile({ info, sections }: ReadFile, origin: Origin, details: LogDetails): Log[] {
  const speakers = new Set(sections.flatMap(({ pod, container }) => (pod ? [`${pod}/${container}`] : [])));
  if (speakers.size > 1 || (speakers.size === 1 && !details.container)) {
    return logsOfSections(sections, origin, details);
  }
  const whole = { firstLine: 1, lastLine: info.lines };
  const [only] = sections.length === 1 ? sections : [];
  return [{ ...origin, ...only, ...withoutUndefined(details), ...whole, section: only ?? whole }];
}
