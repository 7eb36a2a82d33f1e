import { UPGRADE, upgrading } from '../../../../sample-bundles/harvester-objects';
import { condition, object } from '../../../../sample-bundles/kubernetes-objects';
import { Image } from '../../../../src/platforms/harvester/kinds';
import rule from '../../../../src/platforms/harvester/rules/iso-import-failed';
import { testRule } from '../../../support/rule-tester';
import { lines, stalled } from '../scenes';

const image = (status) => object(Image, `harvester-system/${UPGRADE}`, { status });

const imageStatus = (file) =>
  lines(
    'status:',
    `  appliedUrl: https://mirror.example.com/${file}`,
    '  conditions:',
    '  - message: no route to host',
    '    status: "False"',
    '    type: Initialized',
  );

testRule(rule, {
  fires: {
    "Longhorn's checksum error beside the dialog": {
      given: [
        lines(
          'Download Upgrade Image 0%',
          '',
          "the expected checksum 1a2b doesn't match the file actual checksum 3c4d",
        ),
      ],
      title: 'expected checksum',
      cites: 'actual checksum',
    },
    "the importer's error alone": {
      given: [
        lines(
          'E0304 10:00:00.000000       1 data-processor.go:251] virtual image size 7700000000 is larger than the reported available storage 1200000000. A larger PVC is required',
        ),
      ],
      title: 'lacks room',
      cites: 'A larger PVC',
    },
    'the dialog with a failed download': {
      given: [
        lines(
          'Upgrade Status: Fail',
          'Download Upgrade Image 0%',
          'Retry attempted 3/3 failed due to error: got 404 status code from https://files.example.test/harvester.iso',
          'Creating Upgrade Repository Pending',
        ),
      ],
      title: '404',
      cites: 'Retry attempted',
      status: 'failed',
    },
    'a wrong checksum': {
      given: stalled(
        { stage: 'image' },
        image({
          conditions: [condition('Imported', false, { message: 'the expected checksum does not match' })],
        }),
      ),
      title: 'checksum',
      cites: 'does not match',
    },
    'the status of the image alone': {
      given: imageStatus('harvester-v1.3.2-amd64.iso'),
      title: 'no route to host',
      cites: 'no route',
    },
  },
  silent: {
    'an import that ends well': [
      lines(
        'E0304 10:00:00.000000 1 importer.go:10] virtual image size 77 is larger than the reported available storage 12. A larger PVC is required',
        'I0304 10:09:00.000000 1 importer.go:216] Import Complete',
      ),
    ],
    "an image of the user's": imageStatus('leap.qcow2'),
    'a download that is under way': [upgrading({ stage: 'image', minutes: 8 }), image({ progress: 41 })],
  },
});
