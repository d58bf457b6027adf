import type { SettingsSection } from '../shell/sections';

export const INTEGRATION_SECTIONS: SettingsSection[] = [];
