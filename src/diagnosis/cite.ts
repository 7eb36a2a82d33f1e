import type { Files } from '../files/types';
import { Condition } from '../graph/condition';
import { KubeEvent } from '../graph/events';
import { Field } from '../graph/field';
import { Resource } from '../graph/resource';
import type { Sighting } from '../layouts/types';
import { isoTime } from '../model/duration';
import { decode } from '../model/encodings';
import { type FieldPath, valueAt } from '../model/json';
import { Secret } from '../model/kinds';
import { escapeForPattern } from '../model/literal';
import type { Evidence } from '../model/report';
import { Locator } from '../readers/structured/locate';
import { withoutDash } from '../readers/structured/parse';
import type { Place } from '../readers/types';
import type { Proof } from './context';
import { excerptAround, LONGEST_EXCERPT } from './excerpt';
import { literalsOf } from './signals/literal-matcher';
import type { Hit } from './signals/signal';

const MOST_LINES = 24;
const LINES_ABOVE = 20;
const LONGEST_WHOLE_CONDITION = 240;

/** Where one of the phrases stands in text that may fold it over lines. */
function positionOf(phrases: string[], text: string): number {
  const folded = phrases.map((phrase) => escapeForPattern(phrase).replace(/\s+/g, '[\\s\\\\]+'));
  return folded.length > 0 ? text.search(new RegExp(folded.join('|'), 'i')) : -1;
}

/** The sighting that shows a field, which for merged glimpses need not be the first. */
function sightingOf({ resource, path, value }: Field): [Sighting | undefined, FieldPath] {
  if (resource.isWhole) return [resource.sightings[0], path];
  const type = path[1] === 'conditions' && valueAt(resource.root.value, [...path.slice(0, 3), 'type']);
  for (const sighting of resource.sightings) {
    const conditions = valueAt(sighting.object.value, ['status', 'conditions']);
    const own =
      type && Array.isArray(conditions)
        ? path.with(
            2,
            conditions.findIndex((condition) => valueAt(condition, ['type']) === type),
          )
        : path;
    const shown = valueAt(sighting.object.value, own);
    if (shown !== undefined && (typeof value === 'object' || shown === value)) return [sighting, own];
  }
  return [resource.sightings[0], path];
}

const covers = (known: Evidence, next: Evidence): boolean =>
  known.path === next.path &&
  known.line <= next.line &&
  (known.endLine ?? known.line) >= (next.endLine ?? next.line) &&
  (known.column === undefined || known.column === next.column);

/** Turns handles on evidence into exact lines. */
export class Citer {
  private readonly texts = new Map<Sighting, Promise<{ raw: string; locator: Locator }>>();

  constructor(
    private readonly files: Files,
    private readonly onError: (path: string, error: unknown) => void,
    /** Hides credentials, whose names can lie outside the excerpt. */
    private readonly mask: (excerpt: string, source: string) => string,
  ) {}

  async cite(proofs: readonly Proof[], most = Infinity): Promise<Evidence[]> {
    const cited: Evidence[] = [];
    for (const proof of new Set(proofs)) {
      if (cited.length >= most) break;
      const evidence = await this.evidenceFor(proof);
      if (evidence?.excerpt.trim() && !cited.some((known) => covers(known, evidence))) cited.push(evidence);
    }
    return cited;
  }

  private async evidenceFor(proof: Proof): Promise<Evidence | undefined> {
    if (!proof) return undefined;
    if (proof instanceof Resource) return this.inField(proof.at('metadata.name'));
    if (proof instanceof KubeEvent) return this.inField(proof.message.or(proof.resource.at('reason')));
    if (proof instanceof Field) return proof.value === undefined ? undefined : this.inField(proof);
    if (proof instanceof Condition) {
      const isLong = (proof.message?.length ?? 0) > LONGEST_WHOLE_CONDITION;
      return this.inField(isLong ? proof.field.key('message') : proof.field);
    }
    if ('signal' in proof)
      return proof.field ? this.inField(proof.field, literalsOf(proof.signal)) : this.inLog(proof);
    return this.guarded(proof.log.path, async () => {
      const {
        above,
        lines: [text = ''],
      } = await this.linesAt(proof.log.file, proof.line, 1);
      const focus = positionOf([proof.text.slice(0, 24)], text);
      return {
        path: proof.log.path,
        line: proof.line,
        excerpt: this.mask(excerptAround(text, focus), above + text),
      };
    });
  }

  private async inField(field: Field, phrases: string[] = []): Promise<Evidence | undefined> {
    const [sighting, path] = sightingOf(field);
    if (!sighting) return undefined;
    return this.guarded(sighting.path, async () => {
      const { place, above, text, start, isLongLine } = await this.textAt(sighting, path);
      const found = positionOf(phrases, text.slice(start));
      const focus = start + Math.max(0, found);
      const lines = text.split('\n');
      const focusLine = text.slice(0, focus).split('\n').length - 1;
      const skipped =
        lines.length > MOST_LINES ? Math.max(0, Math.min(focusLine - 2, lines.length - MOST_LINES)) : 0;
      const kept = lines.slice(skipped, skipped + MOST_LINES);
      const skippedLength = lines.slice(0, skipped).reduce((length, line) => length + line.length + 1, 0);
      const isSecret =
        field.resource.is(Secret) && ['data', 'stringData', undefined].includes(path[0] as string);
      const excerpt = this.mask(excerptAround(kept.join('\n'), focus - skippedLength), above + text);
      const line = place.line + skipped;
      return {
        path: sighting.path,
        line,
        ...(kept.length > 1 ? { endLine: line + kept.length - 1 } : {}),
        ...(isLongLine && place.column && focusLine === 0 ? { column: place.column + focus - start } : {}),
        excerpt: isSecret ? `${/^\s*"?[\w.-]+"?: ?/.exec(excerpt)?.[0] ?? ''}[redacted]` : excerpt,
      };
    });
  }

  /** The lines of a field, and where in them it starts. Of a very long line, only the field itself. */
  private async textAt(
    sighting: Sighting,
    path: FieldPath,
  ): Promise<{ place: Place; above: string; text: string; start: number; isLongLine: boolean }> {
    const { object, file } = sighting;
    if (!object.span) {
      const place = object.locate?.(path) ?? { line: object.line };
      const { above, lines } = await this.linesAt(
        file,
        place.line,
        Math.min(400, (place.endLine ?? place.line) - place.line + 1),
      );
      const isLongLine = (lines[0]?.length ?? 0) > LONGEST_EXCERPT;
      return {
        place,
        above,
        text: lines.join('\n'),
        start: isLongLine ? (place.column ?? 1) - 1 : 0,
        isLongLine,
      };
    }
    const { raw, locator } = await this.storedText(sighting);
    const { start, end } = locator.extentOf(path);
    const lineStart = raw.lastIndexOf('\n', start) + 1;
    const lineEnd = (raw.indexOf('\n', end) + 1 || raw.length + 1) - 1;
    const isLongLine =
      start - lineStart + (lineStart ? 0 : object.span.indent) > LONGEST_EXCERPT ||
      lineEnd - end > LONGEST_EXCERPT;
    const text = raw.slice(isLongLine ? start : lineStart, isLongLine ? end : lineEnd).replace(/\r$/gm, '');
    const above = raw.slice(0, isLongLine ? start : lineStart);
    return { place: locator.placeOf(path), above, text, start: 0, isLongLine };
  }

  private async linesAt(
    file: Sighting['file'],
    line: number,
    count: number,
  ): Promise<{ above: string; lines: string[] }> {
    const lead = Math.min(LINES_ABOVE, line - 1);
    const lines = await this.files.readLines(file, line - lead, lead + count);
    return { above: [...lines.splice(0, lead), ''].join('\n'), lines };
  }

  private storedText(sighting: Sighting): Promise<{ raw: string; locator: Locator }> {
    const known = this.texts.get(sighting);
    if (known) return known;
    const { span: { offset, length, indent } = { offset: 0, length: 0, indent: 0 }, line } = sighting.object;
    const text = this.files.readBytes(sighting.file, offset, length).then((bytes) => {
      const raw = decode(bytes);
      return { raw, locator: new Locator(withoutDash(raw), line, indent) };
    });
    this.texts.set(sighting, text);
    return text;
  }

  /** The dropped file can change or disappear after the pass. That costs the citation, not the diagnosis. */
  private async guarded(path: string, cite: () => Promise<Evidence>): Promise<Evidence | undefined> {
    try {
      return await cite();
    } catch (error) {
      this.onError(path, error);
      return undefined;
    }
  }

  private inLog({ log, lines, count, firstAt, lastAt }: Hit): Evidence | undefined {
    if (!log || !lines) return undefined;
    const times =
      firstAt !== undefined && lastAt !== undefined
        ? { firstAt: isoTime(firstAt), lastAt: isoTime(lastAt) }
        : {};
    return {
      path: log.path,
      line: lines.last,
      ...(lines.endLine ? { endLine: lines.endLine } : {}),
      ...(lines.column ? { column: lines.column } : {}),
      excerpt: lines.column ? this.mask(lines.excerpt, lines.around ?? '') : lines.excerpt,
      ...(count > 1 ? { repeats: { count, firstLine: lines.first, ...times } } : {}),
    };
  }
}
