<script lang="ts">
  import { untrack } from 'svelte';
  import Answer from '../../parts/Answer.svelte';
  import { ask } from '../../shell/ask.svelte';
  import { getBundle } from '../../shell/bundle.svelte';
  import { router } from '../../shell/router.svelte';
  import FilterField from '../../parts/FilterField.svelte';
  import Tabs from '../controls/Tabs.svelte';
  import LongTable from '../tables/LongTable.svelte';
  import { currentSort } from '../tables/sort';
  import NodeDetail from './NodeDetail.svelte';
  import StepBar from './StepBar.svelte';

  const bundle = getBundle();
  const overview = ask(() => bundle.queries.nodeOverview(bundle.clusterIndex));
  const table = $derived(router.get('table') ?? 'Nodes');
  const question = $derived({ table, text: router.get('q'), step: router.get('step'), ...currentSort() });
  const node = $derived(router.get('node') ?? overview.value?.firstNode);
  // A node that was clicked is in view already, so only a new question looks for it.
  const anchor = ask(() =>
    bundle.queries.nodeIndex(bundle.clusterIndex, question, untrack(() => router.get('node')) ?? ''),
  );
  let total = $state<number>();
</script>

<Answer of={overview}>
  {#snippet children({ tables, steps })}
    {const isNodes = $derived(table === 'Nodes')}
    <div class="toolbar">
      <h2 class="visually-hidden">{table}</h2>
      <Tabs
        label="Tables"
        tabs={tables.map((summary, index) => ({
          ...summary,
          href: router.href('nodes', { table: index ? summary.title : undefined }),
          isCurrent: summary.title === table,
        }))}
      />
      <FilterField param="q" label="Filter" />
      {#if isNodes && steps.length > 1}<StepBar {steps} />{/if}
    </div>
    <div
      class={['rows', { short: isNodes && node }]}
      style:--rows={total ?? 4}
      style:--most={router.get('tab') ? '30%' : '54%'}
    >
      <LongTable
        label={table}
        {question}
        load={(...page) => bundle.queries.overviewRows(bundle.clusterIndex, ...page)}
        empty={tables.find(({ title }) => title === table)?.count
          ? 'No row matches these filters.'
          : `The input holds no ${table.toLowerCase()}. Add the output of “kubectl get nodes -o yaml” to see nodes here.`}
        hrefOf={isNodes ? ({ link }) => link && router.hrefWith({ node: link.name }) : undefined}
        isSelected={isNodes ? ({ link }) => link?.name === node : undefined}
        anchor={anchor.value}
        isSortable
        bind:total
      />
    </div>
    {#if isNodes && node}{#key node}<NodeDetail name={node} />{/key}{/if}
  {/snippet}
</Answer>

<style>
  .rows {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .short {
    flex: none;
    height: clamp(90px, calc(var(--rows) * 29px + 42px), var(--most));
  }
</style>
