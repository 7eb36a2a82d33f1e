export const BASE64 = /[A-Za-z0-9+/]{24,}={0,2}/g;

/**
 * One character for each byte, or nothing for what is not base64, such as a redacted value. An excerpt can end
 * anywhere, so the last digits need not be complete.
 */
export function fromBase64(text = ''): string {
  const digits = text.replace(/\s+/g, '').replace(/(?<!=)=+$/, '');
  try {
    return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  } catch {
    return '';
  }
}

/** Unlike `decodeURIComponent`, it takes text that was cut in the middle of an escape. */
export const fromUrlEncoding = (text: string): string =>
  text.replace(/%([0-9a-f]{2})/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)));

export const startsAsText = (decoded: string): boolean => /^[\s -~]{16}/.test(decoded);

const decoder = new TextDecoder();

export const decode = (bytes: Uint8Array, start = 0, end = bytes.length): string =>
  decoder.decode(bytes.subarray(start, end));
