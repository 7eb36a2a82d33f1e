import { inflateSync, strToU8 } from 'fflate';

export type WasmBytes = Uint8Array<ArrayBuffer>;

/** Takes what an import from `wasm:` gives. */
export const unpackWasm = (packed: string): WasmBytes => inflateSync(strToU8(atob(packed), true));

/** Compiles on first use, and gives a new instance each time. */
export function instantiator<Exports>(bytes: () => WasmBytes, imports?: WebAssembly.Imports): () => Exports {
  let module: WebAssembly.Module | undefined;
  return () => {
    module ??= new WebAssembly.Module(bytes());
    return new WebAssembly.Instance(module, imports).exports as Exports;
  };
}
