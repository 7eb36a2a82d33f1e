import type { Field } from './field';

const BAD_WHEN_TRUE =
  /^(?!No[A-Z]).*(?:Degraded|Fail|Error|Pressure|Stalled|Remaining|Unavailable|Invalid|Deadlock)/;

/** Whether True is the bad status of conditions of this type. */
export const isBadWhenTrue = (type: string): boolean => BAD_WHEN_TRUE.test(type);

/** An entry of `status.conditions`. */
export class Condition {
  constructor(readonly field: Field) {}

  get type(): string {
    return this.field.key('type').text ?? '';
  }

  get isTrue(): boolean {
    return this.field.key('status').isTrue;
  }

  get isFalse(): boolean {
    return this.field.key('status').isFalse;
  }

  get status(): 'True' | 'False' | 'Unknown' {
    if (this.isTrue) return 'True';
    return this.isFalse ? 'False' : 'Unknown';
  }

  get reason(): string | undefined {
    return this.field.key('reason').text;
  }

  get message(): string | undefined {
    return this.field.key('message').text;
  }

  /** When it last changed. */
  get since(): Field {
    return this.field.key('lastTransitionTime').or(this.field.key('lastUpdateTime'));
  }
}
