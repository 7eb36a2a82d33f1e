import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readText } from '../../../src/readers/text/read-text';

const PIECES = [
  '$ kubectl get pods -n shop',
  '# oc describe node a',
  '$ kubectl get co dns -o json | jq .status',
  '$ kubectl logs web-0',
  'NAME    READY   STATUS    RESTARTS   AGE\nweb-0   0/1     Pending   0          3d',
  'dns 4.1.0 True False True 5d it is degraded',
  'NAME STATUS ROLES AGE VERSION node-a Ready worker 3d v1.30.2 node-b Ready worker 3d v1.30.2',
  'Name:  a\nRoles:  worker\nEvents:\n  Type  Reason  Age  From  Message\n  Normal  Starting  3m  kubelet  Starting.',
  'Status:\n  Conditions:\n    Message:  broken\n    Status:  True\n    Type:  NodeDegraded',
  'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nstatus:\n  conditions:\n  - status: "False"\n    type: Ready',
  '{\n  "conditions": [\n    {"type": "Failing", "status": "True"}\n  ]\n}',
  'Failing=True:\n\n  Reason: A\n  Message: b',
  '= Control Plane =\nTarget Version:  4.15.2',
  'TASK [a] **\nfatal: [a]: FAILED! => {"msg": "b"}',
  'notAfter=Mar  2 10:00:00 2025 GMT',
  'E0304 10:15:02.000000 1 main.go:1] it broke',
  '...',
  '```',
  '',
];

const damaged = fc
  .tuple(
    fc.constantFrom(...PIECES),
    fc.nat(120),
    fc.nat(8),
    fc.string({ maxLength: 3, unit: fc.constantFrom(...' \n\t:-"{}[]|/a1') }),
  )
  .map(([piece, at, length, insert]) => piece.slice(0, at) + insert + piece.slice(at + length));
const pastes = (piece) => fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join('\n'));

function leavesOf(value, path = []) {
  if (typeof value !== 'object' || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, child]) =>
    leavesOf(child, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

test('any mixture is read, with sections in order and every place inside the text', () => {
  fc.assert(
    fc.property(pastes(fc.oneof(fc.constantFrom(...PIECES), damaged)), (text) => {
      const { objects, sections } = readText(text, 'pasted.txt');
      const edges = sections.flatMap(({ firstLine, lastLine }) => [firstLine - 0.5, lastLine]);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      const places = objects.flatMap((object) => [
        object,
        ...leavesOf(object.value).map(([path]) => object.locate(path)),
      ]);
      const count = text.split('\n').length;
      expect(
        places.filter(({ line, endLine = line }) => !(line >= 1 && line <= endLine && endLine <= count)),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('no message is lost: it is in a section, or in an object that cites its line', () => {
  const MESSAGES = ['it is degraded', 'Starting.', 'broken', 'it broke'];
  fc.assert(
    fc.property(pastes(fc.constantFrom(...PIECES)), (text) => {
      const { objects, sections } = readText(text, 'pasted.txt');
      for (const [index, line] of text.split('\n').entries()) {
        const message = MESSAGES.find((known) => line.endsWith(known));
        if (
          !message ||
          sections.some(({ firstLine, lastLine }) => firstLine <= index + 1 && index + 1 <= lastLine)
        )
          continue;
        const places = objects.flatMap((object) =>
          leavesOf(object.value)
            .filter(([, value]) => String(value).includes(message))
            .map(([path]) => object.locate(path)),
        );
        expect(
          places.some(({ line: first, endLine = first }) => first <= index + 1 && index + 1 <= endLine),
        ).toBe(true);
      }
    }),
    { seed: 2, numRuns: 400 },
  );
});

test('lines with a kubelet’s stamp are one section, whatever follows the stamp', () => {
  fc.assert(
    fc.property(pastes(fc.constantFrom(...PIECES.filter((piece) => !/fatal|```/.test(piece)))), (text) => {
      const lines = text.split('\n').map((line) => `2025-03-04T10:15:02.123456789Z ${line}`);
      expect(readText(lines.join('\n'), 'pasted.txt')).toMatchObject({
        objects: [],
        sections: [{ firstLine: 1, lastLine: lines.length }],
      });
    }),
    { seed: 3 },
  );
});
