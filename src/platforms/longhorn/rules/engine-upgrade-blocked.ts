import type { Context } from '../../../diagnosis/context';
import { quote } from '../../../diagnosis/prose';
import { defineRule, disruptive, type Explanation, readOnly, safe } from '../../../diagnosis/rule';
import type { Hit } from '../../../diagnosis/signals/signal';
import type { Resource } from '../../../graph/resource';
import { obstacleTo, wantedImage } from '../engine-upgrade';
import { EngineImage, Volume } from '../kinds';
import { liveUpgradeFails } from '../signals';
import { stateOf, volumePhrase } from '../volumes';

function reasonIn({ captures, text }: Hit): string {
  if (captures.state) return `it is ${captures.state.replace(/^an? /, '').trim()}`;
  return /is not deployed/.test(text)
    ? 'an engine image is not deployed on its nodes'
    : 'its live upgrade fails';
}

const notDeployed = (image: Resource, { kubectl }: Context): Explanation => ({
  title: `Longhorn engine image ${image.name} stays in deploying, so no volume moves to it`,
  explanation:
    'Its engine-image pod must run on every node. Usually one node is down, has a taint, or cannot pull the image.',
  confidence: 'likely',
  evidence: [stateOf(image)],
  remedies: [
    readOnly(
      'Find the pod that is not ready.',
      kubectl`-n longhorn-system get pods -l longhorn.io/component=engine-image -o wide`,
    ),
  ],
  isSymptom: true,
});

export default defineRule({
  id: 'longhorn/engine-upgrade-blocked',
  summary:
    'A volume keeps its old engine, because the new image is not deployed or the volume cannot be upgraded live.',
  explains: [Volume, EngineImage],
  explain(volume, context, step) {
    const { graph, kubectl } = context;
    if (volume.is(EngineImage)) return notDeployed(volume, context);
    const failure = context.signals.about(volume, liveUpgradeFails).find((hit) => context.isCurrent(hit));
    const obstacle =
      (step.until === 'engine-upgrade' ? obstacleTo(graph, volume) : undefined) ??
      (failure && { reason: reasonIn(failure), proof: failure });
    if (!obstacle) return;
    const current = volume.at('status.currentImage');
    return {
      title: `${volumePhrase(volume)} keeps its old engine because ${obstacle.reason}`,
      explanation: `${failure ? `longhorn-manager logs ${quote(failure.text)}` : `The volume runs ${current.text} and should run ${wantedImage(graph, volume)}`}. Longhorn replaces an engine only when the new image is on every node and, if the volume is attached, only when it can do so live. The volume keeps working meanwhile.`,
      confidence: 'confirmed',
      evidence: [obstacle.proof, current],
      remedies: [
        readOnly(
          'Check the images and volumes.',
          kubectl`-n longhorn-system get engineimages.longhorn.io,volumes.longhorn.io`,
        ),
        safe('Repair the volume, or the engine-image pod that does not run.'),
        disruptive('Or stop the workload: a detached volume is upgraded offline.'),
      ],
      sameAs: obstacle.reason,
      titleForMany: (count) =>
        `${count} Longhorn volumes keep their old engine, each because ${obstacle.reason}`,
    };
  },
});
