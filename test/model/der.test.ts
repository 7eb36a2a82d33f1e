import fc from 'fast-check';
import { expect, test } from 'vitest';
import { derValues } from '../../src/model/der';

const byte = fc.integer({ min: 0, max: 255 });
const value = fc.record({
  tag: byte,
  content: fc.string({ unit: byte.map((code) => String.fromCharCode(code)), maxLength: 600, size: 'max' }),
});

function encoded({ tag, content }) {
  const { length } = content;
  const lengthBytes =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return String.fromCharCode(tag, ...lengthBytes) + content;
}

test('gives back the values that were encoded, in short and long form', () => {
  const property = fc.property(fc.array(value, { maxLength: 4 }), (values) => {
    expect(derValues(values.map(encoded).join(''))).toEqual(values);
  });
  fc.assert(property, { seed: 1 });
});

test('refuses a value that is cut anywhere', () => {
  const property = fc.property(value.map(encoded), fc.nat(), (der, at) => {
    expect(derValues(der.slice(0, 1 + (at % (der.length - 1))))).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
