import rule from '../../../../src/platforms/harvester/rules/job-script-failed';
import { testRule } from '../../../support/rule-tester';
import { ELEMENTAL, inPostDrain, lines, RETRY } from '../scenes';

testRule(rule, {
  fires: {
    'a download that cannot be written': {
      given: [
        lines(
          'Failed to download the requested file from "http://upgrade-repo-hvst-upgrade-q7w2e.harvester-system/a.squashfs" to "/host/usr/local/upgrade_tmp/a" with error code: 23, retrying (0)...',
        ),
      ],
      title: '/usr/local is full',
      cites: 'error code: 23',
    },
    'an import fails': {
      given: lines(
        'ctr: content digest sha256:45ab: not found',
        "+ '[' -e /tmp/skip-retry-with-succeed ']'",
        RETRY('prepare'),
      ),
      title: 'content digest',
      cites: 'ctr:',
    },
  },
  silent: {
    'a download that cannot connect': [
      lines(
        'Failed to download the requested file from "http://upgrade-repo-hvst-upgrade-q7w2e.harvester-system/a.squashfs" to "/host/usr/local/upgrade_tmp/a" with error code: 7, retrying (0)...',
      ),
    ],
    'the installer says more': inPostDrain(ELEMENTAL),
  },
});
