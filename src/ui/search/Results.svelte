<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import type { Hit } from '../../files/line-matcher';
  import type { FileMatches } from '../../files/search';
  import Badge from '../parts/Badge.svelte';
  import FileLink from '../parts/FileLink.svelte';
  import FolderOf from '../parts/FolderOf.svelte';
  import { fileName } from '../../model/path';
  import { formatCount } from '../../report/wording';
  import { gradually } from '../parts/gradually.svelte';
  import Icon from '../parts/Icon.svelte';

  const FIRST_HITS = 5;
  const FIRST_SCREEN = 60;

  type Row = { file: FileMatches } & ({ kind: 'file' | 'more' } | { kind: 'hit'; hit: Hit });

  let { found }: { found: FileMatches[] } = $props();
  const expanded = new SvelteSet<FileMatches>();

  const rows = $derived(
    found.flatMap((file): Row[] => {
      const hits =
        expanded.has(file) || file.count <= FIRST_HITS + 1 ? file.hits : file.hits.slice(0, FIRST_HITS);
      const more: Row[] = hits.length < file.count ? [{ file, kind: 'more' }] : [];
      return [{ file, kind: 'file' }, ...hits.map((hit) => ({ file, kind: 'hit' as const, hit })), ...more];
    }),
  );
  // The list draws a whole screen in one task, while the search has every core.
  const first = gradually(() => rows.slice(0, FIRST_SCREEN), FIRST_SCREEN / 5);
</script>

<div class="results">
  <VList data={first.items.length < FIRST_SCREEN ? first.items : rows} role="region" aria-label="Matches">
    {#snippet children(row)}
      {const { path, count, hits } = $derived(row.file)}
      {#if row.kind === 'hit'}
        {const { line, column, before, match, after } = $derived(row.hit)}
        <div class="hit mono" data-testid="hit">
          <FileLink {path} {line} {column} title={undefined}>
            <span class="line">{line}</span>
            <span class="text before truncate">
              <bdi dir="ltr">{column - 1 > before.length ? '…' : ''}{before.trimStart()}</bdi>
            </span><span class="text truncate"><mark>{match}</mark>{after}</span>
          </FileLink>
        </div>
      {:else if row.kind === 'file'}
        <div class="file" title={path}>
          <Icon name="file" />
          <strong class="truncate">{fileName(path)}</strong>
          <FolderOf {path} />
          <Badge>{formatCount(count)}</Badge>
        </div>
      {:else if expanded.has(row.file)}
        <p class="more muted">
          {formatCount(count - hits.length)} more are not listed. Open the file to find them.
        </p>
      {:else}
        <p class="more">
          <button class="link" onclick={() => expanded.add(row.file)}>
            {formatCount(count - FIRST_HITS)} more
          </button>
        </p>
      {/if}
    {/snippet}
  </VList>
</div>

<style>
  .results {
    flex: 1;
    min-height: 0;
  }

  .file {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 12px 16px 3px;
    font-size: 13px;
  }

  strong {
    font-weight: 600;
  }

  .hit :global(a) {
    display: flex;
    padding: 1px 16px;
    outline-offset: -2px;
    color: inherit;
    text-decoration: none;
  }

  .hit :global(a:hover) {
    background: var(--hover);
  }

  .hit :global(a[aria-current]) {
    background: var(--accent-soft);
    font-weight: 400;
  }

  .line {
    flex: 0 0 8ch;
    margin-right: 12px;
    color: var(--muted);
    text-align: right;
  }

  .text {
    white-space: pre;
  }

  /* It gives way from its start, so that the match is in sight in a narrow list. */
  .before {
    flex: none;
    max-width: 36%;
    direction: rtl;
  }

  /* A space at its end would else be moved to its start. */
  bdi::after {
    content: '\200e';
  }

  .more {
    padding-left: 86px;
    font-size: 12px;
  }
</style>
