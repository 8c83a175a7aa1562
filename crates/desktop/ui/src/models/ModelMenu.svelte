<!-- @component The chat's model, and the way to another. -->
<script lang="ts">
  import { ChevronDown } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../lib/words.svelte';
  import type { Chat } from '../state/chat.svelte';
  import { layout } from '../state/layout.svelte';
  import ModelOptions from './ModelOptions.svelte';
  import { shortName } from './names';

  const { chat }: { chat: Chat } = $props();
</script>

<Menu label={t('ui-model')} width={320}>
  {#snippet face()}
    <span class="clip">{shortName(chat.info.model)}</span>
    <Icon icon={ChevronDown} size={13} />
  {/snippet}
  <ModelOptions {chat} />
  <hr />
  <button class="option muted" onclick={() => (layout.settings = 'models')}>{t('ui-manage-models')}</button>
</Menu>
