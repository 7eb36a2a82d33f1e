import packedWasm from 'wasm:@zip.js/zip.js/dist/zip-module.wasm';
import { unpackWasm } from './wasm';
import { Zlib } from './zlib';

export const zlib = new Zlib(unpackWasm(packedWasm));
