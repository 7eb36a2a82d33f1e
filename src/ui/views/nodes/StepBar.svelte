<script lang="ts">
  import type { NodeOverview } from '../../../analysis/queries/node-overview';
  import { formatCount } from '../../../report/wording';
  import { router } from '../../shell/router.svelte';

  let { steps }: { steps: NodeOverview['steps'] } = $props();
</script>

<div role="group" aria-label="Nodes by upgrade step">
  {#each steps as { cell, count } (cell.text)}
    {const isOn = $derived(router.get('step') === cell.text)}
    <button
      data-tone={cell.tone ?? 'neutral'}
      style:flex-grow={count}
      aria-pressed={isOn}
      onclick={() => router.update({ step: isOn ? undefined : cell.text })}
    >
      <b>{formatCount(count)}</b>
      {cell.text.toLowerCase()}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: 1 1 380px;
    flex-wrap: wrap;
    gap: 2px;
    max-width: 640px;
    margin-left: auto;
  }

  button {
    height: 28px;
    padding: 0 8px;
    border: 0;
    border-bottom: 3px solid var(--tone);
    border-radius: 4px 4px 0 0;
    background: var(--tone-soft);
    color: var(--tone);
    font-size: 12px;
    text-align: left;
    white-space: nowrap;
    cursor: pointer;
  }

  button:hover,
  button[aria-pressed='true'] {
    box-shadow: inset 0 0 0 1px var(--tone);
  }

  button[aria-pressed='true'] {
    background: var(--tone);
    color: var(--bg);
  }

  @container view (max-width: 1000px) {
    div {
      max-width: none;
    }
  }
</style>
