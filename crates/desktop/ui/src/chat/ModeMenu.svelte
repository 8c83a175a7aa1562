<!-- @component The chat's mode. A looser one takes effect only once the system's dialog has been answered. -->
<script lang="ts">
  import { Check, ChevronDown } from 'lucide';
  import { MODE_ICONS, MODES } from '../cards/classes';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';

  const { chat }: { chat: Chat } = $props();
  const current = $derived(chat.info.mode);
</script>

<Menu label={t('ui-mode')} width={340}>
  {#snippet face()}
    <span class={['face', current]}>
      <Icon icon={MODE_ICONS[current]} size={15} /><span class="clip">{t(`mode-${current}`)}</span>
    </span>
    <Icon icon={ChevronDown} size={13} />
  {/snippet}
  {#each MODES as mode (mode)}
    <button
      class="mode option"
      aria-pressed={mode === current}
      onclick={() => attempt(ask('set_mode', { chat: chat.id, mode }))}
    >
      <Icon icon={MODE_ICONS[mode]} />
      <span class="words grow">
        <strong>{t(`mode-${mode}`)}</strong>
        <span class="small muted">{t(`mode-${mode}-means`)}</span>
      </span>
      <span class="check"><Icon icon={Check} /></span>
    </button>
  {/each}
  <hr />
  <button class="option muted" onclick={() => (layout.settings = 'security')}
    >{t('ui-page-security')} …</button
  >
</Menu>

<style>
  .face {
    display: flex;
    gap: 6px;
    align-items: center;
    min-width: 0;
  }

  .auto {
    color: var(--ask);
  }

  .mode {
    gap: 11px;
    padding-block: 8px;
  }

  .words {
    display: grid;
    line-height: 1.4;
  }

  strong {
    font-weight: 550;
  }

  [aria-pressed='false'] .check {
    visibility: hidden;
  }
</style>
