import { CONSTRUCTED, derValues } from '../../model/der';
import { BASE64, fromBase64, fromUrlEncoding, startsAsText } from '../../model/encodings';

type Replace = (text: string) => string;

const OCTET_STRING = 0x04;
const IP_ADDRESS = 0x87;
/** UTF8String, PrintableString, IA5String, and a DNS name or URI among the alternative names. */
const TEXT_TAGS = [0x0c, 0x13, 0x16, 0x82, 0x86];
const DEEPEST = 12;

const codes = (bytes: string): number[] => [...bytes].map((byte) => byte.charCodeAt(0));

function lengthBytes(length: number): string {
  return String.fromCharCode(
    ...(length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 255]),
  );
}

function replacedContent(tag: number, content: string, replace: Replace, depth: number): string {
  if (TEXT_TAGS.includes(tag)) return replace(content);
  if (tag === IP_ADDRESS && content.length === 4)
    return String.fromCharCode(...replace(codes(content).join('.')).split('.').map(Number));
  if (tag === IP_ADDRESS) return '\0'.repeat(content.length);
  const isNested = tag & CONSTRUCTED || (tag === OCTET_STRING && content.startsWith('0'));
  return isNested && depth < DEEPEST ? (replacedInDer(content, replace, depth + 1) ?? content) : content;
}

/** The certificate still parses, with its dates, although its signature no longer holds. Undefined if it is not DER. */
function replacedInDer(der: string, replace: Replace, depth = 0): string | undefined {
  return derValues(der)
    ?.map(({ tag, content }) => {
      const replaced = replacedContent(tag, content, replace, depth);
      return String.fromCharCode(tag) + lengthBytes(replaced.length) + replaced;
    })
    .join('');
}

const CERTIFICATE = /(?<=-----BEGIN CERTIFICATE(?: REQUEST)?-----)[\sA-Za-z0-9+/=\\]+(?=-----END)/g;
const LINE_BREAK = /((?:\s|\\+[rn])+)/;
const URL_ENCODED_PEM = /-----BEGIN%20[\w%+/=.~-]+/g;

/** It keeps its number of lines, so that evidence below it keeps its place. */
function replacedInPem(body: string, replace: Replace): string {
  const pieces = body.split(LINE_BREAK);
  const rows = pieces.filter((piece, index) => index % 2 === 0 && piece);
  const der = replacedInDer(fromBase64(rows.join('').replace(/[=\\]/g, '')), replace);
  let digits = btoa(der ?? '');
  let rowsLeft = rows.length;
  return pieces
    .map((piece, index) => {
      if (index % 2 || !piece) return piece;
      const row = --rowsLeft > 0 ? digits.slice(0, piece.length) : digits;
      digits = digits.slice(row.length);
      return row;
    })
    .join('');
}

/** Applies `replace` inside certificates and base64, where names are hidden from the eye and from nothing else. */
export function replaceInEncoded(text: string, replace: Replace): string {
  const inside = (plain: string): string => replace(replaceInEncoded(plain, replace));
  return text
    .replace(URL_ENCODED_PEM, (found) =>
      encodeURIComponent(replaceInEncoded(fromUrlEncoding(found), replace)),
    )
    .replace(CERTIFICATE, (body) => replacedInPem(body, replace))
    .replace(BASE64, (found) => {
      const plain = fromBase64(found);
      const replaced = startsAsText(plain) ? inside(plain) : plain;
      return replaced === plain ? found : btoa(replaced);
    });
}
