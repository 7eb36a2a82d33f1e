import { type Advice, disruptive, safe } from '../../diagnosis/rule';

const KNOWN_BUGS: { pattern: RegExp; account: string; remedy: Advice; issue: number }[] = [
  {
    pattern: /no route match found for DELETE/,
    account:
      "Harvester's old validating webhook rejects Helm's deletion of its release Secrets, a known bug in upgrades from v1.3.2 to v1.4.0.",
    remedy: disruptive(
      'Delete the ValidatingWebhookConfiguration harvester-validator. The new version creates it again.',
    ),
    issue: 6851,
  },
  {
    pattern: /default storage class .*already exists/,
    account:
      'The chart makes harvester-longhorn the default StorageClass while another one is, a known bug in v1.4.0.',
    remedy: safe('Set spec.values.storageClass.defaultStorageClass to false on ManagedChart harvester.'),
    issue: 7375,
  },
];

export const knownRejection = (message: string): (typeof KNOWN_BUGS)[number] | undefined =>
  KNOWN_BUGS.find(({ pattern }) => pattern.test(message));
