import { expect, test } from 'vitest';
import { gistOf } from '../../src/diagnosis/gist';

test('a gist does not end in the advice after the error', () => {
  expect(gistOf('The pool may be blocked. For more details: oc logs -n pools controller')).toBe(
    'The pool may be blocked',
  );
});

test('a figure stays with its label', () => {
  expect(gistOf(`refused: ${'the quota of cores is too low, '.repeat(6)}limit required: 16`)).toContain(
    'limit required: 16',
  );
});
