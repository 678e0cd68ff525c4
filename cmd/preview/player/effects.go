package player

import (
	"context"
	"encoding/json/v2"

	"glimpse/engine/effects"
	"glimpse/request"
)

// reloadEffectsIfChanged installs the custom effects if one of their files has changed. If they have become invalid,
// it returns the error once and keeps the latest valid effects.
func (p *Player) reloadEffectsIfChanged() error {
	if p.parser == nil {
		p.parser = request.NewParser()
	}
	definitions, loadErr := effects.LoadCustom(p.EffectsDirectory)
	version, err := json.Marshal(definitions, json.Deterministic(true))
	if err != nil {
		return err
	}
	if loadErr != nil {
		version = []byte(loadErr.Error())
	}
	if string(version) == p.effectsVersion {
		return nil
	}
	p.effectsVersion = string(version)
	if loadErr != nil {
		return loadErr
	}

	if err := p.Engine.InstallEffects(context.Background(), definitions); err != nil {
		return err
	}
	p.parser = request.NewParser(effects.DeclareCustom(definitions)...)
	p.fileVersion = "" // the request must be validated and drawn again
	return nil
}
