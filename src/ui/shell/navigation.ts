import CompareView from '../compare/CompareView.svelte';
import SearchView from '../search/SearchView.svelte';
import FilesView from '../tree/FilesView.svelte';
import Diagnosis from '../verdict/Diagnosis.svelte';
import Facts from '../views/facts/Facts.svelte';
import Graph from '../views/graph/Graph.svelte';
import Nodes from '../views/nodes/Nodes.svelte';
import Readiness from '../views/readiness/Readiness.svelte';
import Resources from '../views/resources/Resources.svelte';
import Rules from '../views/rules/Rules.svelte';
import Timeline from '../views/timeline/Timeline.svelte';
import About from './About.svelte';
import { HOME } from './route';
import type { View } from './view';

const ALL: View[] = [
  { id: HOME, title: 'Diagnosis', component: Diagnosis, place: 'tab' },
  { id: 'nodes', title: 'Nodes', component: Nodes, place: 'tab' },
  { id: 'timeline', title: 'Timeline', component: Timeline, place: 'tab' },
  { id: 'resources', title: 'Resources', component: Resources, place: 'tab' },
  { id: 'graph', title: 'Graph', component: Graph, place: 'tab' },
  { id: 'files', title: 'Files', component: FilesView, place: 'tab' },
  { id: 'readiness', title: 'Readiness', component: Readiness, place: 'tab' },
  { id: 'facts', title: 'Bundle', component: Facts, place: 'tab' },
  { id: 'rules', title: 'Rules', component: Rules, place: 'menu', needsBundle: false },
  { id: 'search', title: 'Search', component: SearchView, place: { under: 'files' } },
  { id: 'compare', title: 'Compare', component: CompareView, place: 'tab' },
  { id: 'about', title: 'Keys and licences', component: About, place: 'menu', needsBundle: false },
];

/** These show nothing but the report. */
const REPORT_VIEWS = [HOME, 'compare'];

export const standaloneViews = ALL.filter(({ needsBundle }) => needsBundle === false);

export const viewsFor = ({ isSavedReport }: { isSavedReport: boolean }): View[] =>
  isSavedReport
    ? ALL.filter((view) => REPORT_VIEWS.includes(view.id) || standaloneViews.includes(view))
    : ALL;

export const isTab = ({ place }: View): boolean => place === 'tab';
