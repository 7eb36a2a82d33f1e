import rule from '../../../../src/platforms/openshift/rules/olm-resolution-failed';
import { paste, testRule } from '../../../support/rule-tester';

const REFUSAL = 'constraints not satisfiable: subscription widgets requires shop/olm/stable/widgets.v2';

testRule(rule, {
  fires: {
    'a CRD that drops a stored version': {
      given: [paste('risk of data loss updating "carts.example.com": new CRD removes version v1alpha1')],
      title: 'its CRD',
      cites: 'v1alpha1',
    },
    'a bundle that is not unpacked': {
      given: [paste('bundle unpacking failed. Reason: DeadlineExceeded')],
      title: 'not unpacked',
      cites: 'DeadlineExceeded',
    },
    'a version that is left over': {
      given: [
        paste(
          `${REFUSAL}, clusterserviceversion widgets.v1 exists and is not referenced by a subscription\n`,
        ),
      ],
      title: /widgets: no subscription refers to widgets.v1$/,
      cites: 'not referenced',
      confidence: 'likely',
    },
    'a condition that is cut short': {
      given: [paste(`  - message: '${REFUSAL},\n      subscription wid`)],
      title: /cannot resolve Subscription widgets$/,
      explanation: 'widgets.v2, subscription wid',
      cites: 'not satisfiable',
    },
    'a whole condition': {
      given: [
        paste(
          `conditions:\n- message: '${REFUSAL}'\n  reason: ConstraintsNotSatisfiable\n  status: "True"\n  type: ResolutionFailed\n`,
        ),
      ],
      title: 'widgets',
      cites: 'not satisfiable',
    },
  },
  silent: {
    'a bundle that is still being unpacked': [paste('$ oc get sub -o yaml\nreason: UnpackingInProgress')],
    'the words in a question': [paste('Are the constraints not satisfiable on my cluster?\n')],
    "beside the cluster's own update": [
      paste(
        'NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS\nversion   4.14.1    True        True          5h      Working towards 4.15.2: 700 of 860 done (81% complete)\n',
      ),
      paste(`${REFUSAL}\n`, 'olm.txt'),
    ],
  },
});
