package diff

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"glimpse/client/models"
)

// pair is two versions of a model. The zero Model marks the version of an added or removed model that is absent.
type pair struct {
	oldModel, newModel models.Model
	outputPath         string
}

func (p pair) getLatestModel() models.Model { return cmp.Or(p.newModel, p.oldModel) }

func findPairs(options Options) ([]pair, error) {
	oldInfo, oldErr := os.Stat(options.Old)
	newInfo, newErr := os.Stat(options.New)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	if oldInfo.IsDir() != newInfo.IsDir() {
		return nil, fmt.Errorf("%s and %s must be two files or two directories", options.Old, options.New)
	}
	if !oldInfo.IsDir() {
		return []pair{{oldModel: models.NewModel(options.Old), newModel: models.NewModel(options.New)}}, nil
	}

	// One directory may have no model, as before the first is added.
	oldModels, oldErr := models.Find([]string{options.Old}, options.Models)
	newModels, newErr := models.Find([]string{options.New}, options.Models)
	if oldErr != nil && (newErr != nil || !errors.Is(oldErr, models.ErrNoneFound)) {
		return nil, oldErr
	}
	if newErr != nil && !errors.Is(newErr, models.ErrNoneFound) {
		return nil, newErr
	}
	return matchModels(oldModels, newModels), nil
}

// matchModels pairs the models that have the same relative path, and then those whose paths differ only by extension.
func matchModels(oldModels, newModels []models.Model) []pair {
	pairs := make([]pair, len(newModels))
	for i, model := range newModels {
		pairs[i].newModel = model
	}

	unmatched := slices.Clone(oldModels)
	for _, getKey := range []func(models.Model) string{models.Model.GetRelativePath, models.Model.GetRelativeStem} {
		incompletePairs := map[string]*pair{}
		for i, p := range pairs {
			if p.oldModel.Path == "" {
				incompletePairs[getKey(p.newModel)] = &pairs[i]
			}
		}
		unmatched = slices.DeleteFunc(unmatched, func(model models.Model) bool {
			p, isMatched := incompletePairs[getKey(model)]
			if isMatched {
				p.oldModel = model
				delete(incompletePairs, getKey(model))
			}
			return isMatched
		})
	}

	for _, model := range unmatched {
		pairs = append(pairs, pair{oldModel: model})
	}
	return pairs
}
