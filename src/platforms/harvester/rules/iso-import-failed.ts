import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { Pod } from '../../../model/kinds';
import { harvesterIssue } from '../../rancher/issues';
import { attemptIn, failureOf } from '../attempt';
import { importFailureOf } from '../image';
import { Image } from '../kinds';
import { checksumDiffers, importerOutOfRoom } from '../signals';

export default defineRule({
  id: 'harvester/iso-import-failed',
  summary: 'The upgrade ISO cannot be downloaded or imported.',
  explains: [Image],
  explain(image, context, step) {
    if (step.until !== 'import') return;
    const { status, dialog } = attemptIn(context);
    // In a bundle, another image may be the one with a wrong checksum.
    const mismatch = context.isFragments ? context.signals.all(checksumDiffers)[0] : undefined;
    const said = [importFailureOf(image), failureOf(status)?.at('message'), dialog?.error, mismatch].find(
      (one) => one?.text,
    );
    const killed = context.graph
      .all(Pod)
      .filter(({ name }) => name.startsWith('importer-prime-'))
      .flatMap((pod) =>
        pod.at('status.containerStatuses').items.map((status) => status.at('lastState.terminated.reason')),
      )
      .find(({ text }) => text === 'OOMKilled');
    const full = context.signals.all(importerOutOfRoom).find((hit) => context.isCurrent(hit, 60));
    const importer = killed ?? full;
    const progress = image.at('status.progress');
    return {
      title: importer
        ? killed
          ? 'The ISO import fails, because the CDI importer ran out of memory'
          : 'CDI cannot import the image, because its volume lacks room (a larger PVC is required)'
        : `The upgrade ISO ${said?.text ? `cannot be imported: ${shortened(said.text, 120)}` : 'does not finish downloading'}`,
      explanation: sentences(
        full && !killed && `The importer says ${quote(full.text)}.`,
        importer &&
          `${killed ? 'The' : 'For an upgrade ISO, that usually means that the'} importer pod was OOMKilled, and its retries find the volume partly filled. The limit is raised in Harvester v1.8.1.`,
        said?.text && `The image reports ${quote(said.text)}.`,
        !importer &&
          !said?.text &&
          `The download${progress.text ? ` is at ${progress.text}% and` : ''} has not ended. Usually the URL cannot be reached from the cluster, the link is slow, or Longhorn has no space.${dialog ? ' At 0%, the pods of the upgrade log may not have started.' : ''}`,
        'Nothing on the cluster has been changed yet.',
      ),
      confidence: importer || said?.text ? 'confirmed' : 'possible',
      evidence: [importer, said, progress, ...step.evidence],
      remedies: [
        readOnly(
          "Read the image's conditions.",
          context.kubectl`-n harvester-system get virtualmachineimages.harvesterhci.io -o yaml`,
        ),
        safe(
          importer
            ? 'Delete the Upgrade, raise the chart value cdi.spec.config.podResourceRequirements.limits.memory, and start again.'
            : "Delete the Upgrade, correct the Version's isoURL or isoChecksum, and start again.",
        ),
      ],
      links: importer ? [harvesterIssue(11143)] : [],
    };
  },
});
