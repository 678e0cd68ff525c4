package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
)

type junitSuite struct {
	Name         string      `xml:"name,attr"`
	TestCount    int         `xml:"tests,attr"`
	FailureCount int         `xml:"failures,attr"`
	SkippedCount int         `xml:"skipped,attr"`
	Time         string      `xml:"time,attr"`
	Cases        []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name       string          `xml:"name,attr"`
	ClassName  string          `xml:"classname,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Failure    *junitMessage   `xml:"failure"`
	Skipped    *junitMessage   `xml:"skipped"`
	Warnings   string          `xml:"system-err,omitempty"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// junitMessage has its text twice, because CI systems differ in which they display.
type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, r *Report) error {
	suite := junitSuite{Name: "glimpse " + r.Command, TestCount: len(r.Files), Time: formatSeconds(r.Seconds)}
	for _, entry := range r.Files {
		testCase := junitCase{
			Name:       entry.Name,
			ClassName:  "glimpse." + r.Command,
			Time:       formatSeconds(entry.Seconds),
			Properties: listProperties(entry),
			Warnings:   strings.Join(entry.Warnings, "\n"),
		}
		if entry.Status == NotDone {
			testCase.Skipped = &junitMessage{Message: "the command was aborted"}
			suite.SkippedCount++
		} else if !entry.Passed {
			testCase.Failure = &junitMessage{Message: entry.Error, Text: entry.Error}
			suite.FailureCount++
		}
		suite.Cases = append(suite.Cases, testCase)
	}

	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	return encoder.Encode(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite})
}

func formatSeconds(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 3, 64) }

func listProperties(entry *Entry) []junitProperty {
	var properties []junitProperty
	addProperty := func(name string, value any) {
		properties = append(properties, junitProperty{Name: name, Value: fmt.Sprint(value)})
	}
	addStats := func(prefix string, stats *ModelStats) {
		if stats != nil {
			addProperty(prefix+"triangles", stats.Triangles)
			addProperty(prefix+"textures", stats.Textures)
			addProperty(prefix+"bounds", fmt.Sprintf("%.6g to %.6g", stats.Bounds.Min, stats.Bounds.Max))
		}
	}

	addProperty("status", entry.Status)
	if entry.Output != "" {
		addProperty("output", entry.Output)
	}
	if entry.Score != nil {
		addProperty("score", *entry.Score)
	}
	addStats("", entry.Stats)
	addStats("old_", entry.OldStats)
	return properties
}
