import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { dump, load } from 'js-yaml';
import { unpackTar } from 'modern-tar';
import { beforeAll, describe, expect, test } from 'vitest';
import { Analysis } from '../../../src/analysis/analysis';
import { inputsOf } from '../../support/inputs';
import { hasShared, sharedPath } from '../../support/shared';

const TARGET = '4.8.99';
const NOTE = 'machineconfiguration.openshift.io';
const AFTER_NODES = ['machine-config'];
const AFTER_OPERANDS = ['network', 'dns', ...AFTER_NODES];

let original;

/** A copy of a real, healthy must-gather with an upgrade that began hours before it was taken. */
class Upgrading {
  files = new Map(original);
  now = Date.parse(
    this.text(this.paths(/^[^/]+\/[^/]+\/timestamp$/)[0])
      .slice(0, 19)
      .replace(' ', 'T') + 'Z',
  );

  constructor(behind) {
    this.edit(/clusterversions\/version\.yaml$/, ({ status }) => {
      status.history.unshift({ state: 'Partial', version: TARGET, startedTime: this.ago(300) });
      status.desired.version = TARGET;
      this.set(
        status,
        'Progressing',
        'True',
        `Working towards ${TARGET}: 560 of 676 done (82% complete)`,
        300,
      );
    });
    this.edit(/clusteroperators\/[^/]+\.yaml$/, ({ metadata, status }) => {
      if (!behind.includes(metadata.name))
        status.versions.find(({ name }) => name === 'operator').version = TARGET;
    });
  }

  ago = (minutes) => new Date(this.now - minutes * 60_000).toISOString().replace('.000', '');

  paths(pattern) {
    return [...this.files.keys()].filter((path) => pattern.test(path)).sort();
  }

  text(path) {
    return Buffer.from(this.files.get(path)).toString();
  }

  /** Most objects are stored twice, and the copy with the higher resourceVersion counts. */
  edit(pattern, change, most = Infinity) {
    const paths = this.paths(pattern).slice(0, most);
    expect(paths).not.toEqual([]);
    return paths.map((path) => {
      const object = load(this.text(path));
      change(object);
      object.metadata.resourceVersion = '99999999';
      this.files.set(path, dump(object));
      return object;
    });
  }

  set(status, type, value, message, minutes) {
    const others = status.conditions.filter((condition) => condition.type !== type);
    status.conditions = [...others, { type, status: value, message, lastTransitionTime: this.ago(minutes) }];
  }

  degrade(name, message) {
    this.edit(new RegExp(`clusteroperators/${name}\\.yaml$`), ({ status }) =>
      this.set(status, 'Degraded', 'True', message, 120),
    );
  }

  log(pattern, line) {
    const [path] = this.paths(pattern);
    this.files.set(path, `${this.text(path)}${`${this.ago(0)} ${line}\n`.repeat(30)}`);
  }

  /** Starts the rollout of a pool, and changes its first node. */
  rollOut(pool, minutes, change) {
    const config = `rendered-${pool}-0123abcd`;
    this.edit(new RegExp(`machineconfigpools/${pool}\\.yaml$`), ({ spec, status }) => {
      spec.configuration.name = config;
      status.updatedMachineCount = 0;
      this.set(status, 'Updated', 'False', '', minutes);
      this.set(status, 'Updating', 'True', `All nodes are updating to ${config}`, minutes);
    });
    const path = this.paths(/core\/nodes\//).find((each) =>
      this.text(each).includes(`currentConfig: rendered-${pool}-`),
    );
    const [node] = this.edit({ test: (each) => each === path }, (object) => {
      Object.assign(object.metadata.annotations, {
        [`${NOTE}/desiredConfig`]: config,
        [`${NOTE}/state`]: 'Working',
      });
      object.spec.unschedulable = true;
      change?.(object);
    });
    return node.metadata.name;
  }

  daemonLogOf(node) {
    const pod = this.paths(/pods\/machine-config-daemon-\w+\/[^/]+\.yaml$/).find((path) =>
      this.text(path).includes(`nodeName: ${node}`),
    );
    return new RegExp(
      `${pod.split('/').at(-2)}/machine-config-daemon/machine-config-daemon/logs/current\\.log$`,
    );
  }

  async diagnose() {
    return (await new Analysis().add(inputsOf(this.files))).clusters[0];
  }
}

const STORIES = {
  'a budget in a namespace that was not collected': {
    behind: AFTER_NODES,
    rule: 'kubernetes/pdb-blocks-drain',
    names: 'ledger-0',
    happen(bundle) {
      bundle.log(
        bundle.daemonLogOf(bundle.rollOut('master', 200)),
        `error when evicting pods/"ledger-0" -n "billing" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
      );
    },
  },
  'a file that was edited on a master': {
    behind: AFTER_NODES,
    rule: 'openshift/on-disk-config-drift',
    names: '/etc/kubernetes/kubelet.conf',
    happen(bundle) {
      const reason =
        'unexpected on-disk state validating against rendered-master-0123abcd: content mismatch for file "/etc/kubernetes/kubelet.conf"';
      bundle.rollOut('master', 200, ({ metadata }) =>
        Object.assign(metadata.annotations, { [`${NOTE}/state`]: 'Degraded', [`${NOTE}/reason`]: reason }),
      );
    },
  },
  'a master that does not come back': {
    behind: AFTER_NODES,
    rule: 'kubernetes/node-not-ready',
    names: 'stopped posting',
    happen(bundle) {
      const node = bundle.rollOut('master', 200, ({ status }) =>
        bundle.set(status, 'Ready', 'Unknown', 'Kubelet stopped posting node status.', 180),
      );
      bundle.degrade(
        'etcd',
        `NodeControllerDegraded: The master nodes not ready: node "${node}" not ready since ${bundle.ago(180)} because NodeStatusUnknown\nEtcdMembersDegraded: 2 of 3 members are available, ${node} is unhealthy`,
      );
    },
  },
  'a network pod that cannot pull its image': {
    behind: AFTER_OPERANDS,
    rule: 'kubernetes/image-pull-failing',
    names: 'quay.io/example/sdn',
    happen(bundle) {
      bundle.degrade(
        'network',
        'DaemonSet "openshift-sdn/sdn" rollout is not making progress - last change long ago',
      );
      bundle.edit(
        /openshift-sdn\/pods\/sdn-\w{5}\/[^/]+\.yaml$/,
        ({ status }) => {
          bundle.set(status, 'Ready', 'False', 'containers with unready status', 120);
          Object.assign(status.containerStatuses[0], {
            ready: false,
            image: 'quay.io/example/sdn',
            state: {
              waiting: {
                reason: 'ImagePullBackOff',
                message: 'Back-off pulling image "quay.io/example/sdn"',
              },
            },
          });
        },
        1,
      );
    },
  },
  'a monitoring configuration that the new release refuses': {
    behind: ['monitoring', ...AFTER_OPERANDS],
    rule: 'openshift/monitoring-config-invalid',
    names: 'cluster-monitoring-config',
    happen: (bundle) =>
      bundle.degrade(
        'monitoring',
        'the Cluster Monitoring ConfigMap could not be parsed: unknown field "retension"',
      ),
  },
  'an error that no rule knows': {
    behind: ['insights', ...AFTER_OPERANDS],
    rule: 'holdup/unknown-cause',
    names: 'archive index is corrupt',
    happen: (bundle) => bundle.degrade('insights', 'Unable to start the gatherer: archive index is corrupt'),
  },
};

describe.skipIf(!hasShared)('among the noise of a real must-gather', () => {
  beforeAll(async () => {
    const entries = await unpackTar(
      gunzipSync(readFileSync(sharedPath('real-bundles', 'must-gather-4.8-aws.tar.gz'))),
    );
    original = entries
      .filter(({ header }) => header.type === 'file')
      .map(({ header, data }) => [header.name, data ?? '']);
  }, 120_000);

  test.each(Object.entries(STORIES))('%s is the first cause', async (_, { behind, rule, names, happen }) => {
    const bundle = new Upgrading(behind);
    happen(bundle);
    const { upgrade, causes } = await bundle.diagnose();
    expect(upgrade).toMatchObject({ status: expect.stringMatching(/stuck|failed/), to: TARGET });
    expect(causes.map((cause) => cause.rule)).toEqual([rule]);
    expect(`${causes[0].title} ${causes[0].explanation}`).toContain(names);
  });

  test('a drain that has just begun is no cause', async () => {
    const bundle = new Upgrading(AFTER_NODES);
    bundle.rollOut('master', 3);
    expect(await bundle.diagnose()).toMatchObject({ upgrade: { status: 'progressing' }, causes: [] });
  });
});
