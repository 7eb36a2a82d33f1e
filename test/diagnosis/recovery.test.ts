import { expect, test } from 'vitest';
import { diagnose, paste } from '../support/diagnose';
import { NO_RECOVERIES, RECOVERIES, stamped } from './recoveries';

async function titlesOf(...parts) {
  const { causes } = await diagnose([paste(`${stamped(parts.join('\n'))}\n`)]);
  return causes.map(({ title }) => title);
}

test.each(RECOVERIES)('%s', async (_, fault, recovery) => {
  expect(await titlesOf(fault), 'the fault alone').not.toEqual([]);
  expect(await titlesOf(fault, recovery)).toEqual([]);
});

test.each(NO_RECOVERIES)('a fault still stands after %s', async (_, fault, sequel) => {
  expect(await titlesOf(fault, sequel)).not.toEqual([]);
});
