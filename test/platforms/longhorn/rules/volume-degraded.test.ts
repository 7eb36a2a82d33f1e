import rule from '../../../../src/platforms/longhorn/rules/volume-degraded';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';
import { VOLUME, VOLUME_WAIT } from '../scenes';

testRule(rule, {
  fires: {
    'the trace of a two-node cluster': {
      given: [
        lines(
          '+ ready_replicas=1',
          "+ '[' 1 -ge 2 ']'",
          "+ '[' -f /tmp/skip-pvc-11112222-3333-4444-5555-666677778888 ']'",
          '+ sleep 10',
        ),
      ],
      title: 'pvc-11112222',
      cites: '/tmp/skip-pvc',
    },
    "the pre-drain script's trace alone": {
      given: [
        lines(
          "++ kubectl get volumes.longhorn.io/pvc-11112222-3333-4444-5555-666677778888 -n longhorn-system -o 'jsonpath={.status.robustness}'",
          '+ robustness=degraded',
          "+ '[' degraded = healthy ']'",
        ),
      ],
      title: 'pvc-11112222',
      cites: 'robustness=degraded',
    },
    'the trace inside k9s': {
      given: [
        lines(
          '\u2502 + robustness=degraded                                   \u2502',
          "\u2502 + '[' degraded = healthy ']'                             \u2502",
          "\u2502 + '[' -f /tmp/skip-pvc-11112222-3333-4444-5555-666677778888 ']' \u2502",
          '\u2502 + sleep 10 \u2502',
        ),
      ],
      title: 'pvc-11112222',
      cites: '/tmp/skip-pvc',
    },
    'the wait line alone': {
      given: paste(VOLUME_WAIT),
      title: VOLUME,
      cites: 'to be healthy',
      status: 'stuck',
    },
  },
  silent: {
    'a trace that ends healthy': [
      lines(
        '+ robustness=degraded',
        "+ '[' degraded = healthy ']'",
        '+ sleep 10',
        '+ robustness=healthy',
        "+ '[' healthy = healthy ']'",
      ),
    ],
    'it became healthy': paste(`${VOLUME_WAIT}\nVolume ${VOLUME} is healthy.`),
    "the script's own source": paste('echo "Waiting for volume $lh_volume to be healthy..."'),
  },
});
