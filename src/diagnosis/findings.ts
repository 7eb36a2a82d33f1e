import type { Resource } from '../graph/resource';
import { RECORD_GROUP } from '../model/records';
import type { ChainLink, Finding } from '../model/report';
import type { Citer } from './cite';
import type { Proof } from './context';
import { sentences } from './prose';
import { type Candidate, culpritOf } from './rank';
import { routeTo } from './walk';

const MOST_EVIDENCE = { cause: 8, observation: 3 };
const MOST_AFFECTED = 100;

interface Link {
  on: Resource;
  why: string;
  evidence: Proof[];
}

/** Consecutive steps on one object, such as a node's drain and its readiness, are one link. */
function linksOf({ step, found, end }: Candidate): Link[] {
  const onward = found.isWaiting && end ? routeTo(end) : [];
  const route = onward.includes(step) ? onward : routeTo(step);
  const culprit = found.culprit ? [{ ...found.culprit, evidence: found.evidence }] : [];
  const links: Link[] = [];
  for (const link of [...route, ...culprit]) {
    const previous = links.at(-1);
    if (previous?.on !== link.on) links.push({ on: link.on, why: link.why, evidence: link.evidence });
    else if (!previous.why.includes(link.why)) {
      previous.why = sentences(previous.why, link.why);
      previous.evidence = [...link.evidence, ...previous.evidence];
    }
  }
  return links;
}

export async function findingOf(
  candidate: Candidate,
  role: 'cause' | 'observation',
  citer: Citer,
): Promise<Finding> {
  const { rule, found, others, step } = candidate;
  const chain: ChainLink[] = [];
  for (const { on, why, evidence } of linksOf(candidate)) {
    const cited = await citer.cite(evidence, role === 'cause' ? 2 : 1);
    chain.push({
      subject: on.ref,
      why,
      evidence: cited,
      ...(on.isCollected || on.ref.group === RECORD_GROUP ? {} : { notCollected: true }),
    });
  }
  // What the object just above says is often the line that ties the cause to the upgrade.
  const above = role === 'cause' ? routeTo(step).findLast(({ on }) => on !== step.on) : undefined;
  const proofs = [
    ...found.evidence,
    ...others.map((other) => other.found.evidence.find(Boolean)),
    above?.message ? above.evidence.find(Boolean) : undefined,
  ];
  // An observation is read without its chain, so it says what led to it.
  const origin = role === 'observation' && step.depth > 0 ? routeTo(step)[0]?.why : undefined;
  return {
    rule,
    title: (others.length > 0 ? found.titleForMany?.(others.length + 1) : undefined) ?? found.title,
    explanation: sentences(origin && !found.explanation.includes(origin) && origin, found.explanation),
    confidence: found.confidence,
    subject: culpritOf(candidate).ref,
    ...(others.length > 0
      ? { alsoAffects: others.slice(0, MOST_AFFECTED).map((other) => culpritOf(other).ref) }
      : {}),
    chain,
    evidence: await citer.cite(proofs, MOST_EVIDENCE[role]),
    remedies: found.remedies,
    ...(found.links?.length ? { links: found.links } : {}),
  };
}
