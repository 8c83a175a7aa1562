<!-- @component A line that stays in the background, and opens if it has more to show. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import Chevron from '../controls/Chevron.svelte';
  import Icon from '../controls/Icon.svelte';
  import Spinner from '../controls/Spinner.svelte';
  import { t } from '../lib/words.svelte';
  import type { Choice } from '../protocol';

  interface Props {
    icon: IconNode;
    title: string;
    /** How it went, in a few words. */
    note?: string | null;
    failed?: boolean;
    busy?: boolean;
    /** What the user answered on its card. */
    answer?: Choice;
    /** Whether it is open until the user says otherwise. */
    opensItself?: boolean;
    /** Whether there is anything in `children` yet. */
    opens?: boolean;
    children?: Snippet;
  }

  const {
    icon,
    title,
    note,
    failed,
    busy,
    answer,
    opensItself = false,
    opens = true,
    children,
  }: Props = $props();
  let chosen = $state<boolean>();
  const open = $derived(chosen ?? opensItself);
</script>

{#snippet summary()}
  <span class={['icon', { failed }]}
    >{#if busy}<Spinner />{:else}<Icon {icon} size={15} />{/if}</span
  >
  <span class="title">{title}</span>
  {#if note}<span class={['note clip', { failed }]} title={note}>{note}</span>{/if}
  {#if answer}<span class={['badge', { danger: answer === 'deny' }]}>{t(`ui-answered-${answer}`)}</span>{/if}
{/snippet}

{#if children && opens}
  <button class="line" aria-expanded={open} onclick={() => (chosen = !open)}>
    {@render summary()}
    <span class="icon chevron"><Chevron {open} /></span>
  </button>
  {#if open}<div class="more">{@render children()}</div>{/if}
{:else}
  <div class="line">{@render summary()}</div>
{/if}

<style>
  .line {
    display: flex;
    gap: 8px;
    align-items: flex-start;
    max-width: 100%;
    padding: 4px 0;
    border-radius: 4px;
    color: var(--muted);
    font-size: 13.5px;
    line-height: 20px;
  }

  button:hover {
    color: var(--text);
  }

  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    height: 20px;
  }

  .title {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  [aria-expanded='false'] .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .note {
    flex-shrink: 8;

    &::before {
      content: '·';
      margin-right: 8px;
    }
  }

  /* A line that does not open has no other place to say how far its step came. */
  div.line .note {
    flex-shrink: 1;
    white-space: normal;
  }

  .badge {
    padding-block: 0;
  }

  .failed {
    color: var(--danger);
  }

  .chevron {
    margin-left: -4px;
  }

  [aria-expanded='false']:not(:hover, :focus-visible) .chevron {
    opacity: 0.55;
  }

  .more {
    margin: 2px 0 8px 24px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--sunken);
  }
</style>
