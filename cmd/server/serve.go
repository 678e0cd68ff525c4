package main

import (
	"context"
	"fmt"
	"log/slog"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"

	"glimpse/api"
	"glimpse/engine"
	"glimpse/engine/effects"
	"glimpse/internal/memfile"
	"glimpse/service"
	"glimpse/service/metrics"
	"glimpse/service/source/fetch"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

// Run starts the server's components and serves until SIGINT or SIGTERM.
func (s *serveCommand) Run() error {
	slog.SetDefault(s.newLogger())
	ctx, stopSignals := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stopSignals()
	context.AfterFunc(ctx, stopSignals) // a second signal terminates the process immediately

	serviceConfig, err := s.buildServiceConfig()
	if err != nil {
		return err
	}
	customEffects, err := effects.LoadCustom(s.EffectsDir)
	if err != nil {
		return fmt.Errorf("--effects-dir: %w", err)
	}
	serviceConfig.CustomEffects = effects.DeclareCustom(customEffects)
	s.HTTP.CustomEffects = serviceConfig.CustomEffects
	listener, err := s.listen(serviceConfig.Tenants)
	if err != nil {
		return err
	}

	workerPool, err := s.startWorkerPool(ctx, customEffects)
	if err != nil {
		return err
	}
	defer workerPool.Close()
	storage := store.New(s.Store)
	defer storage.Close()

	budget := &memfile.Budget{Limit: s.QueueBytes}
	serverMetrics := metrics.New(version)
	svc, err := service.New(serviceConfig, service.Dependencies{
		Pool:    workerPool,
		Storage: storage,
		Budget:  budget,
		Metrics: serverMetrics,
	})
	if err != nil {
		return err
	}
	serverMetrics.WatchPool(workerPool, budget)
	serverMetrics.WatchTenants(workerPool, serviceConfig.Tenants.List())
	serverMetrics.WatchStorage(svc.GetStorageStats, s.Store.StorageBytes)

	build := api.Build{Version: version, ResponseTypes: engine.GetResponseTypes()}
	handler, err := api.NewHandler(s.HTTP, svc, serverMetrics, build)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.serveHTTP(ctx, listener, handler) })
	group.Go(func() error {
		if err := workerPool.WaitUntilStarted(ctx); err != nil {
			return err
		}
		if ctx.Err() == nil {
			s.printStartupMessage(listener.Addr(), serviceConfig.Tenants)
			svc.ServeJobs(ctx)
		}
		return nil
	})
	return group.Wait()
}

func (s *serveCommand) buildServiceConfig() (service.Config, error) {
	fetchPolicy, err := fetch.ParsePolicy(s.AllowHosts)
	if err != nil {
		return service.Config{}, fmt.Errorf("--allow-hosts: %w", err)
	}
	tenants, err := tenant.NewRegistry(s.HTTP.APIKeys, s.HTTP.TenantsFile)
	if err != nil {
		return service.Config{}, err
	}
	for _, known := range tenants.List()[1:] {
		slog.Info("tenant", "name", known.Name, "id", known.ID)
	}

	return service.Config{
		Tenants:       tenants,
		Limits:        s.Limits,
		Jobs:          s.Jobs,
		SceneRoot:     s.SceneRoot,
		FetchPolicy:   fetchPolicy,
		HasSceneCache: s.SceneCache > 0,
	}, nil
}
