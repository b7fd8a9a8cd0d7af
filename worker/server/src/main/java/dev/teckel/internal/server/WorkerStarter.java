package dev.teckel.internal.server;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.server.job.JobLedger;
import dev.teckel.internal.server.job.JobQueue;
import dev.teckel.internal.server.job.Pipelines;
import dev.teckel.internal.server.net.Pools;
import dev.teckel.internal.server.net.Port;
import dev.teckel.internal.server.net.Services;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.internal.server.runner.JobSetup;
import dev.teckel.internal.server.runner.RunnerLoop;
import dev.teckel.internal.server.runner.RunnerPool;
import dev.teckel.internal.server.session.Sessions;
import dev.teckel.internal.server.store.JobStore;
import dev.teckel.internal.server.store.StorePlaces;
import dev.teckel.internal.worker.Allowance;
import dev.teckel.internal.worker.Worker;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a worker together. */
public final class WorkerStarter implements Worker.Starter {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerStarter.class);

  @Override
  public Worker start(WorkerSettings settings) {
    InetAddress address = Safety.address(settings.door());
    Safety.checkRoots(settings);
    Thread thread = Thread.currentThread();
    ClassLoader earlier = thread.getContextClassLoader();
    // Armeria and gRPC look for their own parts there.
    thread.setContextClassLoader(getClass().getClassLoader());
    try {
      return start(settings, address);
    } finally {
      thread.setContextClassLoader(earlier);
    }
  }

  @Override
  public void runJobs() throws IOException {
    RunnerLoop.serve();
  }

  private static Worker start(WorkerSettings settings, InetAddress address) {
    Policy policy = new Policy(settings.allowed());
    Engines engines = new Engines(settings, policy);
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    List.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(figures -> figures.bindTo(registry));
    JobSetup setup = JobSetup.of(settings, engines.memoryShare());
    Pipelines pipelines = new Pipelines(setup, policy, engines);
    Slots slots = new Slots(settings.bounds().concurrency());
    JobStore store = StorePlaces.open(settings);
    RunnerPool runners = new RunnerPool(settings, setup, registry);
    JobLedger ledger = new JobLedger(store, settings.bounds().history());
    JobQueue jobs =
        new JobQueue(settings.bounds().queue(), pipelines, slots, runners, ledger, registry);
    Sessions sessions = new Sessions(settings, policy, engines, slots, registry);
    Port port;
    try {
      port =
          new Port(
              new Services(settings, engines, pipelines, jobs, sessions, new Pools()),
              address,
              registry);
    } catch (RuntimeException e) {
      sessions.closeAll();
      store.close();
      throw cannotListen(settings.door(), e);
    }
    LOG.info(
        "roots: {}; backends: {}; {} at a time, with {} MiB each; allowed: {}",
        settings.workspace().roots(),
        engines.names(),
        settings.bounds().concurrency(),
        engines.memoryShare() >> 20,
        settings.allowed().stream().sorted().map(Allowance::word).toList());
    jobs.open();
    return new RunningWorker(port, jobs, sessions, runners, settings.bounds().grace());
  }

  private static TeckelException cannotListen(WorkerSettings.Door door, RuntimeException failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    // Only binding happens in the background.
    boolean binding = failure instanceof CompletionException || door.tls().isEmpty();
    return TeckelException.failed(
        Diagnostic.error(
                ErrorCode.BACKEND,
                "the worker cannot listen on " + door.host() + ", port " + door.port())
            .withNote(Failures.reason(cause))
            .withHelp(
                binding
                    ? "choose another `--port` or `--host`"
                    : "`--tls-cert` takes a PEM file of certificates, and `--tls-key` its key, without a password"),
        failure);
  }
}
