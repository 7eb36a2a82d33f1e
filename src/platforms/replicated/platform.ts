import type { Platform } from '../../diagnosis/platform';
import { ConfigMap } from '../../model/kinds';
import { AutopilotPlan, autopilotUpgrades, embeddedClusterUpgrades, Installation } from './embedded-cluster';
import { KURL_SIGNALS, kurlUpgrades, unfinishedAddOns } from './kurl';

const replicated: Platform = {
  id: 'replicated',
  reads: [Installation, AutopilotPlan, { ...ConfigMap, only: ({ name }) => /^kurl-\w+-config$/.test(name) }],
  signals: KURL_SIGNALS,
  upgrades: (context) => [
    ...embeddedClusterUpgrades(context),
    ...autopilotUpgrades(context),
    ...kurlUpgrades(context),
    ...unfinishedAddOns(context),
  ],
};

export default replicated;
