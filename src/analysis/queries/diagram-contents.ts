import type { Resource } from '../../graph/resource';
import type { Ref } from '../../model/ref';
import type { Finding } from '../../model/report';
import type { Cell } from '../../model/table';
import { toned } from '../../platforms/cells';
import { formatCount } from '../../report/wording';
import { stateCell } from './cells';
import { type Cluster, type Role, roleOf } from './cluster';
import { byConcern, CALM, concernOf, type Kin, kinOf, neighboursOf } from './relations';

export interface Box {
  /** Has no comma, so that a list of them fits one fragment parameter. */
  id: string;
  /** Absent on a group. */
  ref?: Ref;
  heading: string;
  name: string;
  state: Cell;
  /** Its link of the wait chain. */
  why?: string;
  role?: Role;
  isOpen: boolean;
  /** How many objects a click would bring into view, singly or in groups. */
  more: number;
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
  isWait: boolean;
}

/** Layout takes about a second at 500 boxes, and nobody reads so many. */
export const MOST_BOXES = 300;
const SMALLEST_GROUP = 3;
const SHOWN_BESIDE_A_GROUP = 3;
const OPENED_AT_A_TIME = 20;
const SAME_CAUSE = 'same cause';

interface Group {
  owner: Resource;
  kin: Kin;
}

const idOf = (text: string): string => text.replaceAll('%', '%25').replaceAll(',', '%2C');

/** A box shows its object's name already. */
const withoutTitle = (why: string, { title }: Resource): string =>
  why.startsWith(`${title} `) ? `It${why.slice(title.length)}` : why;

/** Which objects and groups are drawn, and the arrows between them. */
export class DiagramContents {
  private readonly shown = new Map<string, Resource>();
  private readonly groups = new Map<string, Group>();
  private readonly whys = new Map<Resource, string>();
  private readonly opened = new Set<Resource>();
  private readonly links = new Map<string, Arrow>();
  /** Something was left out to keep within `MOST_BOXES`. */
  isCut = false;
  /** The id of the object whose neighbours came last. */
  lastOpened?: string;

  constructor(private readonly cluster: Cluster) {}

  private isShown = (resource: Resource): boolean => this.shown.has(idOf(resource.key));

  private get hasRoom(): boolean {
    this.isCut ||= this.shown.size + this.groups.size >= MOST_BOXES;
    return !this.isCut;
  }

  show(resource: Resource): boolean {
    if (!this.isShown(resource) && this.hasRoom) this.shown.set(idOf(resource.key), resource);
    return this.isShown(resource);
  }

  /** Two boxes get one arrow, unless each waits on the other. */
  private link(arrow: Arrow): void {
    const { from, to, isWait } = arrow;
    if (from === to || this.links.has(`${from} ${to}`) || (!isWait && this.links.has(`${to} ${from}`)))
      return;
    this.links.set(`${from} ${to}`, arrow);
  }

  private arrowTo(id: string, { owner, kin }: Group): Arrow {
    const [from, to] = kin.isOutgoing ? [idOf(owner.key), id] : [id, idOf(owner.key)];
    return { from, to, label: kin.relation, isWait: false };
  }

  private showMembers(group: Group, members: Resource[]): void {
    for (const member of members) if (this.show(member)) this.link(this.arrowTo(idOf(member.key), group));
  }

  private addKin(group: Group, besideIt = SHOWN_BESIDE_A_GROUP): void {
    const { owner, kin } = group;
    const hidden = kin.members.filter((member) => !this.isShown(member));
    this.showMembers(group, kin.members.filter(this.isShown));
    if (hidden.length < besideIt + SMALLEST_GROUP) return this.showMembers(group, hidden);
    const troubled = hidden.slice(0, besideIt).filter((member) => concernOf(this.cluster, member) < CALM);
    this.showMembers(group, troubled);
    if (this.hasRoom) this.groups.set(idOf(`${owner.key}/${kin.id}`), group);
  }

  addChain({ chain, subject, alsoAffects = [], rule }: Finding): void {
    const resolve = (ref: Ref): Resource[] => [this.cluster.context.graph.find(ref) ?? []].flat();
    const links = chain.length > 0 || !subject ? chain : [{ subject, why: '' }];
    const path = links.flatMap(({ subject, why }) => resolve(subject).map((resource) => ({ resource, why })));
    let above: Resource | undefined;
    for (const { resource, why } of path) {
      if (!this.show(resource)) return;
      if (why && !this.whys.has(resource)) this.whys.set(resource, withoutTitle(why, resource));
      if (above)
        this.link({ from: idOf(above.key), to: idOf(resource.key), label: 'waits on', isWait: true });
      above = resource;
    }
    // The chains of the others are not known, only that they end in the same cause.
    const members = byConcern(this.cluster, alsoAffects.flatMap(resolve));
    const kin = { id: rule, relation: SAME_CAUSE, isOutgoing: true, members };
    if (above && members.length > 0) this.addKin({ owner: above, kin }, 0);
  }

  /** Brings in an object's neighbours or more of a group. What is not drawn cannot be opened. */
  open(id: string): void {
    const group = this.groups.get(id);
    if (group) {
      this.lastOpened = idOf(group.owner.key);
      const hidden = group.kin.members.filter((member) => !this.isShown(member));
      return this.showMembers(group, hidden.slice(0, OPENED_AT_A_TIME));
    }
    const owner = this.shown.get(id);
    if (owner) this.openObject(owner);
  }

  openObject(owner: Resource): void {
    if (this.opened.has(owner)) return;
    this.opened.add(owner);
    this.lastOpened = idOf(owner.key);
    for (const kin of kinOf(this.cluster, owner)) this.addKin({ owner, kin });
  }

  private objectBox(id: string, resource: Resource): Box {
    const neighbours = new Set(neighboursOf(this.cluster, resource).map(({ other }) => other));
    const [why, role] = [this.whys.get(resource), roleOf(this.cluster, resource)];
    return {
      id,
      ref: resource.ref,
      heading: [resource.kind, resource.namespace].filter(Boolean).join(' · '),
      name: resource.name,
      // In a chain, the arrows already say that it is waited on.
      state: stateCell(this.cluster, resource, why && role === 'waiting' ? { text: '' } : undefined),
      why,
      role,
      isOpen: this.opened.has(resource),
      more: [...neighbours].filter((other) => !this.isShown(other)).length,
    };
  }

  private groupBox(id: string, { kin }: Group): Box[] {
    const hidden = kin.members.filter((member) => !this.isShown(member));
    const troubled = hidden.filter((member) => concernOf(this.cluster, member) < CALM).length;
    if (!hidden[0]) return [];
    const name = `${formatCount(hidden.length)} ${hidden.length < kin.members.length || kin.relation === SAME_CAUSE ? 'more' : 'in all'}`;
    const state = toned(troubled ? `${formatCount(troubled)} in trouble` : '', 'warn');
    return [{ id, heading: hidden[0].kind, name, state, isOpen: false, more: hidden.length }];
  }

  result(): { boxes: Box[]; arrows: Arrow[] } {
    const groups = [...this.groups].flatMap(([id, group]) =>
      this.groupBox(id, group).map((box) => ({ box, arrow: this.arrowTo(id, group) })),
    );
    return {
      boxes: [
        ...[...this.shown].map(([id, resource]) => this.objectBox(id, resource)),
        ...groups.map(({ box }) => box),
      ],
      arrows: [...this.links.values(), ...groups.map(({ arrow }) => arrow)],
    };
  }
}
