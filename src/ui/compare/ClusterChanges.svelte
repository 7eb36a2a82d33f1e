<script lang="ts">
  import { describeRef } from '../../model/ref';
  import { isHeldUp } from '../../model/report';
  import type { Tone } from '../../model/table';
  import type { ClusterComparison } from '../../report/compare';
  import { componentState, timeOf } from '../../report/wording';
  import Badge from '../parts/Badge.svelte';
  import Notice from '../parts/Notice.svelte';
  import Capped from '../verdict/Capped.svelte';
  import PhaseStrip from '../verdict/PhaseStrip.svelte';
  import StatusMark from '../verdict/StatusMark.svelte';

  const FATES: [keyof ClusterComparison['causes'], string, Tone][] = [
    ['new', 'new', 'bad'],
    ['remaining', 'still there', 'warn'],
    ['unverified', 'not seen again', 'neutral'],
    ['resolved', 'resolved', 'good'],
  ];

  /** `names` are those of the two inputs, the earlier first. */
  let { cluster, names }: { cluster: ClusterComparison; names: string[] } = $props();
  const { summary, warnings, before, after, causes, changes } = $derived(cluster);
  const fates = $derived(
    FATES.flatMap(([fate, label, tone]) => causes[fate].map(({ title }) => ({ label, tone, title }))),
  );
</script>

<section data-testid="comparison" data-movement={cluster.movement}>
  <h2>{cluster.name ? `${cluster.name}: ` : ''}{summary}</h2>
  {#each warnings as warning (warning)}<Notice tone="warn">{warning}</Notice>{/each}

  {#each [before, after] as { capturedAt, upgrade }, index (index)}
    <div class="card">
      <p class="muted side">
        <strong>{index === 0 ? 'Before' : 'After'}</strong>
        {[names[index], capturedAt && timeOf(capturedAt)].filter(Boolean).join(' · ')}
      </p>
      <p><StatusMark status={upgrade.status} /> {upgrade.summary}</p>
      {#if upgrade.phases?.length}<PhaseStrip
          phases={upgrade.phases}
          isHeld={isHeldUp(upgrade.status)}
        />{/if}
    </div>
  {/each}

  <h3>Causes</h3>
  {#each fates as { label, tone, title }, index (index)}
    <p data-testid="fate"><Badge {tone}>{label}</Badge> {title}</p>
  {:else}
    <p class="muted">Neither has a cause.</p>
  {/each}
  {#if causes.unverified.length > 0}
    <p class="muted">
      A cause that is not seen again may still be there: the later input shows too little to tell.
    </p>
  {/if}

  <h3>What changed</h3>
  {#if changes.length > 0}
    <Capped items={changes} first={60}>
      {#snippet children(shown)}
        <table class="table">
          <thead><tr><th>Object</th><th>Before</th><th>After</th></tr></thead>
          <tbody>
            {#each shown as change, index (index)}
              <tr>
                <td>{describeRef(change.subject)}</td>
                <td class="muted">{componentState(change.before)}</td>
                <td>{componentState(change.after)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/snippet}
    </Capped>
  {:else}
    <p class="muted">No node, operator or other part that both hold has changed.</p>
  {/if}
</section>

<style>
  section,
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    overflow-wrap: anywhere;
  }

  section {
    max-width: 940px;
    margin: 0 auto 32px;
  }

  h2 {
    font-size: 18px;
  }

  h3 {
    margin-top: 14px;
  }

  .card {
    padding: 12px 16px;
  }

  p {
    display: flex;
    align-items: baseline;
    gap: 10px;
  }

  .side {
    font-size: 12px;
  }

  .side strong {
    flex: none;
    color: var(--text);
  }
</style>
