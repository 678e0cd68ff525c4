package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"os"
)

// Names of the columns that the chart reads.
const (
	timeColumn    = "Glimpse ms"
	speedupColumn = "Speed-up"
)

// results is the content of results.json.
type results struct {
	Renderer string                `json:"renderer"`
	Cores    int                   `json:"cores"`
	Tables   []table               `json:"tables"`
	Peers    map[string]peerResult `json:"peers"` // by peer, suite and row name
}

type table struct {
	Name   string `json:"name"`
	Method string `json:"method"`
	Rows   []row  `json:"rows"`
}

type row struct {
	Name    string   `json:"name"`
	Metrics []metric `json:"figures"`
	Stages  []metric `json:"stages,omitempty"` // in milliseconds
	Note    string   `json:"note,omitempty"`
}

type metric struct {
	Name    string  `json:"name"`
	Value   float64 `json:"value"`
	IsRatio bool    `json:"ratio,omitzero"` // A column of ratios gets a geometric mean.
}

func (r *row) addValue(name string, value float64) {
	r.Metrics = append(r.Metrics, metric{Name: name, Value: value})
}

// addRatio adds numerator / denominator, unless either is 0, which means not measured.
func (r *row) addRatio(name string, numerator, denominator float64) {
	if numerator > 0 && denominator > 0 {
		r.Metrics = append(r.Metrics, metric{Name: name, Value: numerator / denominator, IsRatio: true})
	}
}

// addTiming adds the row's main time and its breakdown by stage.
func (r *row) addTiming(m measurement) {
	r.addValue(timeColumn, m.milliseconds)
	r.Stages = m.stages
}

func findMetric(metrics []metric, name string) (metric, bool) {
	for _, m := range metrics {
		if m.Name == name {
			return m, true
		}
	}
	return metric{}, false
}

func readResults(path string) (results, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return results{}, err
	}
	var decoded results
	err = json.Unmarshal(text, &decoded)
	return decoded, err
}

func writeResults(path string, content results) error {
	text, err := json.Marshal(content, json.Deterministic(true), jsontext.WithIndent(" "))
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}
