import type { Component } from 'svelte';

export interface View {
  /** Its name in the URL fragment. */
  id: string;
  title: string;
  component: Component;
  /** Where its link goes: a tab or the menu. One with no link names the tab to light. */
  place: 'tab' | 'menu' | { under: string };
  /** False for a view that needs no files: it also opens from the start page and from a saved report. */
  needsBundle?: false;
}
