<!-- @component The chat's model, and the way to another. -->
<script lang="ts">
  import { ChevronDown } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { Chat } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import ModelOptions from './ModelOptions.svelte';
  import { shortName } from './names';

  const { chat }: { chat: Chat } = $props();
</script>

<Menu label={t('ui-model')} width={320}>
  {#snippet face()}
    <span class="clip">{shortName(chat.info.model)}</span>
    <Icon icon={ChevronDown} size={13} />
  {/snippet}
  <p class="caption">{t('ui-model-this-chat')}</p>
  <ModelOptions {chat} />
  <hr />
  {#if chat.info.model !== session.settings?.model}
    <button class="option muted" onclick={() => attempt(session.chooseModel(chat.info.model))}>
      {t('ui-model-make-default', { model: shortName(chat.info.model) })}
    </button>
  {/if}
  <button class="option muted" onclick={() => (layout.settings = 'models')}>{t('ui-manage-models')}</button>
</Menu>
