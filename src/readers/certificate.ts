import { CONSTRUCTED, type DerValue, derValues } from '../model/der';
import { decode, fromBase64 } from '../model/encodings';

/** The fields of a Certificate record. Times are ISO 8601, and names read 'O=example, CN=etcd-peer'. */
export interface CertificateFacts {
  subject: string;
  issuer: string;
  notBefore: string;
  notAfter: string;
}

const PEM = /-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]*)-----END CERTIFICATE-----/g;
/** '-----BEGIN' in base64, as Secrets, `caBundle` and a signing request's status hold PEM. */
const ENCODED_PEM = 'LS0tLS1CRUdJT';

const ATTRIBUTES: Partial<Record<string, string>> = {
  '2.5.4.3': 'CN',
  '2.5.4.6': 'C',
  '2.5.4.7': 'L',
  '2.5.4.8': 'ST',
  '2.5.4.10': 'O',
  '2.5.4.11': 'OU',
};

const [OBJECT_IDENTIFIER, UTF8_STRING, UTC_TIME, GENERALIZED_TIME, BMP_STRING] = [
  0x06, 0x0c, 0x17, 0x18, 0x1e,
];

const partsOf = (parent: DerValue | undefined): DerValue[] =>
  parent && parent.tag & CONSTRUCTED ? (derValues(parent.content) ?? []) : [];

const bytesOf = ({ content }: DerValue): Uint8Array => Uint8Array.from(content, (byte) => byte.charCodeAt(0));

function dotted(identifier: DerValue): string {
  const numbers = [0];
  for (const byte of bytesOf(identifier)) {
    numbers.push((numbers.pop() ?? 0) * 128 + (byte & 0x7f));
    if (byte < 0x80) numbers.push(0);
  }
  const [both = 0, ...rest] = numbers.slice(0, -1);
  const top = Math.min(Math.floor(both / 40), 2);
  return [top, both - 40 * top, ...rest].join('.');
}

function textOf(value: DerValue): string {
  if (value.tag === BMP_STRING) return new TextDecoder('utf-16be').decode(bytesOf(value));
  return value.tag === UTF8_STRING ? decode(bytesOf(value)) : value.content;
}

function timeOf({ tag, content }: DerValue): string | undefined {
  if (tag !== UTC_TIME && tag !== GENERALIZED_TIME) return undefined;
  const century = tag === GENERALIZED_TIME ? '' : content < '50' ? '20' : '19';
  const iso = (century + content).replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)Z$/, '$1-$2-$3T$4:$5:$6Z');
  return iso.includes('T') && Number.isFinite(Date.parse(iso)) ? iso : undefined;
}

const nameOf = (name: DerValue | undefined): string =>
  partsOf(name)
    .flatMap(partsOf)
    .map(partsOf)
    .flatMap(([type, value]) =>
      type?.tag === OBJECT_IDENTIFIER && value
        ? [`${ATTRIBUTES[dotted(type)] ?? dotted(type)}=${textOf(value)}`]
        : [],
    )
    .join(', ');

// Written by hand: a library decodes keys and extensions too, which took 7% of the time for a real must-gather.
function factsOf(base64: string): CertificateFacts[] {
  const [certificate] = derValues(fromBase64(base64)) ?? [];
  const fields = partsOf(partsOf(certificate)[0]);
  const validity = fields.findIndex((field) => partsOf(field).some(timeOf));
  const [notBefore, notAfter] = partsOf(fields[validity]).map(timeOf);
  if (!notBefore || !notAfter) return [];
  return [
    { subject: nameOf(fields[validity + 1]), issuer: nameOf(fields[validity - 1]), notBefore, notAfter },
  ];
}

/** Every certificate in PEM text, or in PEM that is base64-encoded once more. Damaged ones are left out. */
export function decodeCertificates(text: string): CertificateFacts[] {
  const pem = text.startsWith(ENCODED_PEM) ? fromBase64(text) : text;
  return [...pem.matchAll(PEM)].flatMap(([, body = '']) => factsOf(body));
}
