import { NEW } from '../../../../sample-bundles/harvester-objects';
import { provisioned } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/harvester/rules/drain-hook-orphaned';
import { paste, testRule } from '../../../support/rule-tester';
import { asking, at, CAPI_WAIT, denied, DRAINING, inServices, lines, plannerLine, THIRD } from '../scenes';

testRule(rule, {
  fires: {
    "a plan Secret's annotations alone": {
      given: [
        lines(
          '  annotations:',
          '    rke.cattle.io/drain-done: \'{"IgnoreErrors":false,"enabled":true}\'',
          '    rke.cattle.io/post-drain: \'{"enabled":true,"postDrainHooks":[{"annotation":"harvesterhci.io/post-hook"}],"preDrainHooks":[{"annotation":"harvesterhci.io/pre-hook"}]}\'',
          '    rke.cattle.io/uncordon: \'{"enabled":true}\'',
        ),
      ],
      title: 'post-drain hook',
      cites: 'rke.cattle.io/post-drain',
    },
    'an earlier attempt left a request': {
      given: inServices(
        CAPI_WAIT('Provisioning'),
        provisioned({ version: NEW.kubernetes, says: DRAINING }),
        asking,
      ),
      title: `pre-drain hook of node ${THIRD}`,
      cites: 'rke.cattle.io/pre-drain',
      confidence: 'confirmed',
    },
    'the planner is uncordoning though an upgrade is refused': {
      given: [
        denied('cluster fleet-local/local status is Provisioning, please wait for it to be provisioned'),
        paste(plannerLine('uncordoning worker node(s) custom-0a1b', 'fleet-local/local')),
      ],
      title: 'post-drain hook',
      cites: 'uncordoning',
      confidence: 'likely',
    },
    "drain-status.sh's output": {
      given: lines(
        'n1 (custom-0a1b)',
        '  rke-pre-drain: {"enabled":true}',
        '  harvester-pre-hook null',
        '  rke-post-drain: null',
      ),
      title: 'node n1',
      cites: 'rke-pre-drain',
      confidence: 'likely',
    },
  },
  silent: {
    'annotations with the answer': [
      lines(
        '  annotations:',
        '    harvesterhci.io/pre-hook: \'{"enabled":true,"preDrainHooks":[{"annotation":"harvesterhci.io/pre-hook"}]}\'',
        '    rke.cattle.io/pre-drain: \'{"enabled":true,"preDrainHooks":[{"annotation":"harvesterhci.io/pre-hook"}]}\'',
      ),
    ],
    'its job is running': at('Pre-draining'),
    'its node is rebooting': at('Waiting Reboot'),
    'it was answered': lines(
      'n1 (custom-0a1b)',
      '  rke-pre-drain: {"enabled":true}',
      '  harvester-pre-hook {"enabled":true}',
    ),
  },
});
