import { defineRule, safe } from '../../../diagnosis/rule';
import { stepOn } from '../../../diagnosis/wait';
import { Node } from '../../../model/kinds';
import { Upgrade } from '../kinds';
import { PAUSE_MAP } from '../node-waits';

export default defineRule({
  id: 'harvester/node-upgrade-paused',
  summary: "An administrator paused a node's upgrade.",
  explains: [Node],
  explain(node, { kubectl }, step) {
    if (step.until !== 'unpause') return;
    const upgrade = stepOn(step, Upgrade)?.on;
    return {
      title: `The upgrade of ${node.isNamed ? `node ${node.name}` : 'a node'} was paused by an administrator`,
      explanation: `The Upgrade's annotation ${PAUSE_MAP} maps the node to "pause", so Harvester starts no job on it and it stays cordoned. This may be on purpose. No other node is upgraded meanwhile.`,
      confidence: 'confirmed',
      evidence: [...step.evidence, upgrade?.annotation(PAUSE_MAP)],
      remedies: [
        safe(
          `Change the node's entry to "unpause". Its upgrade then starts.`,
          kubectl`-n harvester-system edit upgrades.harvesterhci.io ${upgrade?.name}`,
        ),
      ],
      sameAs: 'paused',
      titleForMany: (count) => `The upgrade of ${count} nodes was paused by an administrator`,
    };
  },
});
