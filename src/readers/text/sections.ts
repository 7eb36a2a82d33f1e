import { withoutUndefined } from '../../model/json';
import type { Section, Speaker } from '../types';
import type { Line } from './lines';

const isSame = (a: Speaker, b: Speaker): boolean =>
  a === b ||
  (a.pod !== undefined &&
    a.pod === b.pod &&
    a.container === b.container &&
    a.command === b.command &&
    a.isPrevious === b.isPrevious);

/** Gathers lines, given in order, into sections of one speaker each. */
export class Sections {
  private speaker: Speaker = {};

  constructor(private readonly sections: Section[]) {}

  add(line: Line | undefined, speaker: Speaker): void {
    if (!line) return;
    const last = this.sections.at(-1);
    if (last?.lastLine === line.number) {
      // Of the speakers of lines that were run together, a pod tells most.
      if (last.firstLine === line.number && !last.pod && speaker.pod) Object.assign(last, speaker);
    } else if (last?.lastLine === line.number - 1 && (line.text === '' || isSame(this.speaker, speaker))) {
      last.lastLine = line.number;
    } else if (line.text !== '') {
      this.sections.push({ ...withoutUndefined(speaker), firstLine: line.number, lastLine: line.number });
      this.speaker = speaker;
    }
  }
}
