import { bytesSource } from '../../src/archive/byte-source';

/** A drop of text, bytes or byte sources by path: an object, a Map or a list of pairs. */
export const inputsOf = (files) =>
  (Symbol.iterator in files ? [...files] : Object.entries(files)).map(([path, content]) => ({
    path,
    source: content.read
      ? content
      : bytesSource(typeof content === 'string' ? new TextEncoder().encode(content) : content),
  }));
