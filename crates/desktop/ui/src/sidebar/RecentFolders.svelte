<!-- @component The folders that were opened last. -->
<script lang="ts">
  import { Check, Folder, X } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { catchFocus } from '../lib/focus';
  import { nameOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import { session } from '../state/session.svelte';

  const paths = $derived(session.settings?.recent_folders ?? []);

  async function forget(path: string, button: HTMLElement) {
    const around = button.closest('[popover], main');
    await session.forgetRecent(path);
    catchFocus(() => around?.querySelector('button'));
  }
</script>

{#if paths.length > 0}<p class="caption">{t('ui-recent-folders')}</p>{/if}
{#each paths as path (path)}
  <div class="row">
    <button class="option" title={path} onclick={() => attempt(session.openRecent(path))}>
      <Icon icon={Folder} />
      <span class="names grow">
        <span class="clip">{nameOf(path)}</span>
        <span class="clip small muted">{path}</span>
      </span>
      {#if path === session.folder?.path}<Icon icon={Check} />{/if}
    </button>
    {#if path !== session.folder?.path}
      <IconButton
        icon={X}
        label={t('ui-forget-folder', { name: nameOf(path) })}
        onclick={({ currentTarget }) => attempt(forget(path, currentTarget))}
      />
    {/if}
  </div>
{/each}

<style>
  .names {
    display: grid;
    line-height: 1.35;
  }
</style>
