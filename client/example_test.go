package client_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	"glimpse/client"
)

// Render a local model to a PNG.
func Example() {
	server := client.New(os.Getenv("GLIMPSE_URL"), os.Getenv("GLIMPSE_API_KEY"))
	server.RetryTimeout = time.Minute

	model, err := os.ReadFile("model.glb")
	if err != nil {
		log.Fatal(err)
	}
	request := []byte(`{"camera": {"azimuth": 90}, "output": {"width": 512, "height": 512}}`)
	body := client.Multipart(request, client.File{Name: "model.glb", Data: model})

	err = server.Render(context.Background(), body, func(result client.Result) error {
		image, err := io.ReadAll(result.Content)
		if err != nil {
			return err
		}
		for _, warning := range result.ListWarnings() {
			log.Print(warning)
		}
		return os.WriteFile("model.png", image, 0o666)
	})
	if client.StatusOf(err) == http.StatusUnprocessableEntity {
		log.Fatal("invalid model or request: ", err)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Render a video through the job queue, and print its progress.
func ExampleClient_RenderAsJob() {
	server := client.New(os.Getenv("GLIMPSE_URL"), os.Getenv("GLIMPSE_API_KEY"))
	server.RetryTimeout = 10 * time.Minute

	body := client.JSON([]byte(`{"scene": {"sample": "ship"}, "output": {"format": "webm"}}`))
	printProgress := func(fraction float64) { fmt.Printf("%.0f%%\n", 100*fraction) }
	err := server.RenderAsJob(context.Background(), body, printProgress, func(result client.Result) error {
		video, err := io.ReadAll(result.Content)
		if err != nil {
			return err
		}
		return os.WriteFile("ship.webm", video, 0o666)
	})
	if err != nil {
		log.Fatal(err)
	}
}
