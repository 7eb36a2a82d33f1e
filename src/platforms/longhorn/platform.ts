import type { Platform } from '../../diagnosis/platform';
import { PodDisruptionBudget } from '../../model/kinds';
import { isCordoned } from '../kubernetes/nodes';
import { findHolder } from './instance-managers';
import * as kinds from './kinds';
import { link } from './link';
import { isInstanceManagerName, signals } from './signals';
import { troubles } from './troubles';
import { upgrades } from './upgrade';

import { waits } from './waits';

const longhorn: Platform = {
  id: 'longhorn',
  reads: Object.values(kinds).filter((kind) => typeof kind === 'object'),
  signals,
  link,
  upgrades,
  waits,
  troubles,
  amendments: [
    {
      // Such a budget looks as if it could never allow an eviction, but Longhorn removes it when that is safe.
      rule: 'kubernetes/pdb-blocks-drain',
      amend: (found, subject, context) =>
        isInstanceManagerName(subject.name)
          ? { ...found, remedies: [findHolder(context)], isFinal: false, makesUpgrade: undefined }
          : undefined,
    },
  ],
  noise: [
    {
      title: 'Longhorn instance manager budgets allow no disruption',
      reason: 'That is by design. Longhorn deletes each one once its node is cordoned and safe to drain.',
      find: ({ graph }) =>
        graph
          .all(PodDisruptionBudget)
          .filter(({ name }) => isInstanceManagerName(name))
          .filter((budget) =>
            graph
              .into(budget, 'keeps')
              .flatMap((manager) => graph.from(manager, 'hosted-on'))
              .some((node) => !isCordoned(node)),
          )
          .map((budget) => budget.at('status.disruptionsAllowed')),
    },
  ],
};

export default longhorn;
