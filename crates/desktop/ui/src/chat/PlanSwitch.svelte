<!-- @component Switches the chat's planning, in which the model looks and changes nothing. -->
<script lang="ts">
  import { ListChecks } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { ask } from '../lib/ask';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';

  const { chat }: { chat: Chat } = $props();
  const { planning } = $derived(chat.info);
</script>

<button
  class="button quiet"
  role="switch"
  aria-checked={planning}
  aria-label={t('ui-plan-first')}
  title={t('planning-means')}
  onclick={() => attempt(ask('set_planning', { chat: chat.id, planning: !planning }))}
>
  <Icon icon={ListChecks} size={15} /><span class="clip">{t('ui-plan-first')}</span>
</button>

<style>
  button {
    flex-shrink: 4;
    min-width: 32px;
  }

  @container controls (width < 480px) {
    [aria-checked='false'] span {
      display: none;
    }
  }

  button[aria-checked='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
