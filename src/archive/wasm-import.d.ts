/** Made by `scripts/build/wasm.mjs`, and read by `unpackWasm`. */
declare module 'wasm:*' {
  const packed: string;
  export default packed;
}
