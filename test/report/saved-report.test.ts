import { describe, expect, it } from 'vitest';
import { openSavedReport } from '../../src/analysis/saved-input';
import { printableJson } from '../../src/report/printable';
import { isPlainCommand } from '../../src/report/saved-commands';
import { InvalidReport, parseSavedReport } from '../../src/report/saved-report';
import { inputsOf } from '../support/inputs';
import { finding, reportWith } from './reports';

const saved = printableJson(reportWith());
const open = (data) => openSavedReport(inputsOf([['any-name', data]]));

describe('a saved report', () => {
  it.each([
    ['as it was written', saved],
    ['on one line', JSON.stringify(reportWith())],
    [
      'with sorted keys',
      JSON.stringify(reportWith(), (_key, value) =>
        value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
      ),
    ],
    ['with a byte-order mark and CRLF', `\ufeff${saved.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${saved}`, 'utf16le')],
  ])('opens %s', async (_how, data) => expect(await open(data)).toEqual(reportWith()));

  it('is not what other JSON is taken for', async () => {
    expect(
      await open('{"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json"}'),
    ).toBeUndefined();
    expect(await open('{"clusters": [{"name": "prod", "cluster": {}}]}')).toBeUndefined();
  });

  it('may have fields from a later release', () => {
    expect(parseSavedReport(JSON.stringify(reportWith({ future: 1 }))).clusters[0].name).toBe('prod-east');
  });

  it.each([
    [saved.slice(0, 300), /cut off/],
    [saved.replace('"schemaVersion": 1', '"schemaVersion": 2'), /newer Holdup/],
    [saved.replace('"stuck"', '"<b>"'), /At #\/clusters\/0\/upgrade\/status/],
    [saved.replace('"line": 31', '"line": "31"'), /evidence\/0\/line/],
  ])('is refused with the reason when damaged (%#)', async (text, reason) => {
    await expect(open(text)).rejects.toThrow(InvalidReport);
    await expect(open(text)).rejects.toThrow(reason);
  });

  it('loses links to unknown sites, odd commands and credentials', () => {
    const known = 'https://github.com/harvester/harvester/issues/1';
    const cause = finding({
      explanation: 'It used password=hunter22.',
      links: [
        'javascript:alert(1)',
        'https://kubernetes.io.example.com/',
        'https://github.com/openshift/../someone/x',
        known,
      ],
      remedies: [{ risk: 'read-only', text: 'Look.', command: 'oc delete ns shop' }],
    });
    const [opened] = parseSavedReport(JSON.stringify(reportWith({ causes: [cause] }))).clusters[0].causes;
    expect(opened).toMatchObject({ explanation: 'It used password=[redacted]', links: [known] });
    expect(opened.remedies).toEqual([{ risk: 'read-only', text: 'Look.' }]);
  });
});

describe('commands in a saved report', () => {
  it.each([
    'oc -n shop get pods -o wide',
    'kubectl get node n1 -o jsonpath=\'{.status.conditions[?(@.type=="Ready")]}\' | jq .',
    'oc debug node/n1 -- chroot /host journalctl -u kubelet',
  ])('keep %s', (command) => expect(isPlainCommand(command, 'read-only')).toBe(true));

  it.each([
    'oc get pods; id',
    'oc get pods $(id)',
    'oc get pods "`id`"',
    'oc get pods | sh',
    'oc get pods\nid',
    'oc get pods > ~/.profile',
    'oc get pods --server=https://example.com',
    'oc get pods -shttps://example.com',
    'oc debug node/n1 -- sh',
    'sh script',
  ])('drop %s', (command) => expect(isPlainCommand(command, 'disruptive')).toBe(false));

  it('must be read-only if they say so', () => {
    expect(['read-only', 'disruptive'].map((risk) => isPlainCommand("oc 'delete' pod x", risk))).toEqual([
      false,
      true,
    ]);
  });
});
