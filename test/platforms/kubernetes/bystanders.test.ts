import { expect, test } from 'vitest';
import { diagnose, paste } from '../../support/diagnose';

const crashing = (namespace, age = '20m') => `$ kubectl get pods -A
NAMESPACE     NAME     READY   STATUS             RESTARTS   AGE
${namespace.padEnd(14)}till-0   0/1     CrashLoopBackOff   9          ${age}
`;
const NODE = `$ kubectl get nodes
NAME    STATUS   ROLES    AGE   VERSION
oak-2   Ready    <none>   90d   v1.30.4
`;
const DRAINED = '$ kubectl drain oak-2\nnode/oak-2 drained\n';
const UPGRADED = '$ helm upgrade till ./till -n shop\nRelease "till" has been upgraded. Happy Helming!\n';

test.each([
  ['alone', crashing('shop', '9d'), true],
  ['in the namespace of the release', UPGRADED + crashing('shop'), true],
  ['of the platform, after a drain', DRAINED + crashing('kube-system'), true],
  ['young, beside nodes', NODE + crashing('shop'), true],
  ['in another namespace than the release', UPGRADED + crashing('blog'), false],
  ['after a drain that finished', DRAINED + crashing('shop'), false],
  ['old, beside nodes', NODE + crashing('shop', '9d'), false],
  ['beside that of another application', crashing('shop') + crashing('blog'), false],
])('a pasted crash loop %s', async (_, text, isCause) => {
  const { causes, observations } = await diagnose([paste(text)]);
  expect(causes.length > 0).toBe(isCause);
  expect([...causes, ...observations][0].rule).toBe('kubernetes/crash-loop');
});

test('a kubelet that exits is quoted with the error before its last', async () => {
  const line = (text) => `Mar 04 10:00:00 oak-2 kubelet[8]: E0304 10:00:00.000000       8 ${text}\n`;
  const { causes } = await diagnose([
    paste(
      line('store.go:26] "Could not read the checkpoint" err="checksum differs"') +
        line('run.go:72] "command failed" err="failed to run Kubelet: could not start"'),
    ),
  ]);
  expect(causes[0].explanation).toMatch(/could not start.*checksum differs/);
});
