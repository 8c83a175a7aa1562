<!-- @component Settings › General: the looks, the language, the room for undo, and the keys. -->
<script lang="ts">
  import Segments from '../controls/Segments.svelte';
  import { keysOf, SHORTCUTS, type Shortcut } from '../lib/keys';
  import { formatNumber, t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import { layout, THEMES, ZOOMS } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import Section from './Section.svelte';
  import Setting from './Setting.svelte';
  import UndoRoom from './UndoRoom.svelte';

  const { settings } = $derived(session);
</script>

<Section>
  <Setting title={t('ui-theme')}>
    <Segments
      label={t('ui-theme')}
      values={THEMES}
      value={layout.kept.theme}
      name={(theme) => t(`ui-theme-${theme}`)}
      onchange={(theme) => (layout.kept.theme = theme)}
    />
  </Setting>
  <Setting title={t('ui-zoom')}
    ><Segments
      label={t('ui-zoom')}
      values={ZOOMS}
      value={layout.kept.zoom}
      name={(zoom) => formatNumber(zoom / 100, { style: 'percent' })}
      onchange={(zoom) => (layout.kept.zoom = zoom)}
    /></Setting
  >
  <Setting title={t('ui-language')}>
    <Segments
      label={t('ui-language')}
      values={['system', 'en', 'de']}
      value={settings?.language ?? 'system'}
      name={(tag) => t(`ui-language-${tag}`)}
      onchange={(tag) => attempt(session.changeSettings({ language: tag === 'system' ? undefined : tag }))}
    />
  </Setting>
  {#if settings}<Setting title={t('ui-settings-file')} means={settings.file} />{/if}
</Section>

{#if session.folder}<UndoRoom />{/if}

{#snippet line(does: string, keys: string)}
  <p class="shortcut row"><span class="grow">{does}</span><kbd>{keys}</kbd></p>
{/snippet}

<Section title={t('ui-shortcuts')}>
  {#each Object.keys(SHORTCUTS) as Shortcut[] as shortcut (shortcut)}
    {@render line(t(`ui-shortcut-${shortcut}`), keysOf(shortcut))}
  {/each}
  {@render line(t('ui-shortcut-deny'), t('ui-escape-key'))}
  {@render line(t('ui-shortcut-line'), t('ui-shift-enter-key'))}
</Section>

<style>
  .shortcut {
    padding: 8px 14px;
    font-size: 13.5px;
  }

  kbd {
    padding: 1px 7px;
    border-radius: 6px;
    background: var(--hover);
    font-size: 12px;
  }
</style>
