import { command } from '../../../diagnosis/command';
import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { Job, Pod } from '../../../model/kinds';
import { asUpgradeJob } from '../jobs';
import { lastWordsOf } from '../last-words';
import { scriptOf } from '../script';
import { repoAwaited, scriptFailed } from '../signals';
import { runsScript } from '../waits';

export default defineRule({
  id: 'harvester/job-script-failed',
  summary: "A node's upgrade script stops on an error, and is run again every ten minutes.",
  explains: [Job, Pod],
  explain(work, context, step) {
    const hit = runsScript(work, step) ? scriptOf(work, context)?.hit : undefined;
    const node = asUpgradeJob(work)?.node;
    // That is curl's code for a write that failed.
    if (hit?.signal === repoAwaited && /error code: 23\b/.test(hit.text)) {
      return {
        title: `The upgrade job cannot save its download, most likely because /usr/local is full on ${node ? `node ${node}` : 'its node'}`,
        explanation: `The repository answers, and curl fails to write the file: ${quote(hit.text)}.`,
        confidence: 'likely',
        evidence: [hit],
        remedies: [
          safe('Free disk space on the node, but keep the preloaded images.', command`df -h /usr/local`),
        ],
        isFinal: true,
      };
    }
    if (hit?.signal !== scriptFailed) return;
    const error = lastWordsOf(work, context, hit);

    return {
      title: `The ${hit.captures.step} script${node ? ` on node ${node}` : ''} keeps failing${error ? `: ${shortened(error.text, 120)}` : ''}`,
      explanation: sentences(
        error
          ? `upgrade_node.sh stops after ${quote(error.text)}.`
          : 'upgrade_node.sh stops on an error that the input does not show.',
        'The job does not fail. It runs the script again every ten minutes, so the upgrade waits until the error is gone.',
      ),
      confidence: error ? 'likely' : 'possible',
      evidence: [error, hit],
      remedies: [
        readOnly(
          'Read the lines before the retry message.',
          context.kubectl`-n ${work.namespace} logs job/${work.name} --tail=100`,
        ),
        safe("Once the error is repaired, wait for the next try, or delete the job's pod to try at once."),
      ],
    };
  },
});
