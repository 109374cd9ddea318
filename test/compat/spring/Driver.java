package orders;

import com.alibaba.cloud.nacos.refresh.NacosContextRefresher;
import com.alibaba.nacos.api.config.ConfigService;
import com.google.gson.*;
import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.*;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.*;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.*;

/** Starts and inspects one Spring app after another. The protocol is in support/driver-process.ts. */
public class Driver {
  static class Command {
    int id;
    String op;
    String[] args = {};
    Map<String, String> system = new HashMap<>();
    Map<String, Object> env;
    boolean beans;
    boolean listens;
  }

  /** An app without auto-configuration: it builds the same environment, and starts much sooner. */
  static class Bare {}

  /** An app with no beans of its own. Auto-configuration adds the listeners. */
  @EnableAutoConfiguration
  static class Listening {}

  /** A JVM cannot change its own environment variables, so they are put in before anything reads them. */
  @Order(Ordered.HIGHEST_PRECEDENCE)
  static class Variables implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    final PropertySource<?> source;

    Variables(Map<String, Object> env) { source = new SystemEnvironmentPropertySource("systemEnvironment", env); }

    @Override public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
      event.getEnvironment().getPropertySources().replace(source.getName(), source);
    }
  }

  static ConfigurableApplicationContext app;
  static Set<String> systemKeys = new HashSet<>();

  public static void main(String[] args) throws Exception {
    Gson gson = new GsonBuilder().serializeNulls().create();
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = in.readLine()) != null; ) {
      Command command = gson.fromJson(line, Command.class);
      Map<String, Object> reply = new HashMap<>();
      reply.put("id", command.id);
      try {
        reply.put("result", run(command));
      } catch (Throwable error) {
        while (error.getCause() != null) error = error.getCause();
        reply.put("error", error.toString());
      }
      out.println(gson.toJson(reply));
    }
    Runtime.getRuntime().halt(0);
  }

  static Object run(Command command) throws Exception {
    switch (command.op) {
      case "start": start(command); return null;
      case "environment": return describe(app.getEnvironment());
      case "beans": return app.getBean(Orders.class).describe(app);
      case "listened": return listened();
      case "stop": stop(); return null;
      default: throw new IllegalArgumentException(command.op);
    }
  }

  static void start(Command command) {
    command.system.forEach(System::setProperty);
    systemKeys = command.system.keySet();
    SpringApplication application = new SpringApplication(command.beans ? Orders.class : command.listens ? Listening.class : Bare.class);
    if (command.env != null) {
      application.addListeners(new Variables(command.env));
      application.setWebApplicationType(WebApplicationType.NONE);
    }
    app = application.run(command.args);
  }

  /** Each `dataId,group` that the app has added a listener for. */
  static Object listened() throws Exception {
    Field listeners = NacosContextRefresher.class.getDeclaredField("listenerMap");
    listeners.setAccessible(true);
    Set<Object> keys = new TreeSet<>();
    for (Object refresher : app.getBeansOfType(NacosContextRefresher.class).values()) keys.addAll(((Map<?, ?>) listeners.get(refresher)).keySet());
    return keys;
  }

  /** Also clears what Spring Cloud Alibaba keeps in static fields, so that the next app starts as in a new JVM. */
  static void stop() throws Exception {
    if (app != null) {
      app.close();
      if (app.getParent() != null) ((ConfigurableApplicationContext) app.getParent()).close();
    }
    app = null;
    systemKeys.forEach(System::clearProperty);
    for (String name : new String[] {"NacosConfigManager", "NacosPropertySourceRepository", "refresh.NacosContextRefresher", "refresh.NacosSnapshotConfigManager"}) {
      try {
        for (Field field : Class.forName("com.alibaba.cloud.nacos." + name).getDeclaredFields()) reset(field);
      } catch (ClassNotFoundException absentInThisVersion) {
        continue;
      }
    }
  }

  static void reset(Field field) throws Exception {
    if (!Modifier.isStatic(field.getModifiers())) return;
    field.setAccessible(true);
    Object value = field.get(null);
    if (value instanceof ConfigService) ((ConfigService) value).shutDown();
    if (value instanceof Map) ((Map<?, ?>) value).clear();
    else if (value instanceof AtomicLong) ((AtomicLong) value).set(0);
    else if (!Modifier.isFinal(field.getModifiers())) field.set(null, null);
  }

  /** Each source with its keys, and each key's value: null where `getProperty` throws. */
  static Object describe(ConfigurableEnvironment environment) {
    Map<String, String[]> sources = new LinkedHashMap<>();
    Map<String, String> values = new TreeMap<>();
    for (PropertySource<?> source : environment.getPropertySources()) {
      if (!(source instanceof EnumerablePropertySource)) continue;
      String[] keys = ((EnumerablePropertySource<?>) source).getPropertyNames();
      sources.put(source.getName(), keys);
      for (String key : keys) {
        try {
          String value = environment.getProperty(key);
          if (value != null) values.put(key, value);
        } catch (RuntimeException unresolved) {
          values.put(key, null);
        }
      }
    }
    Map<String, Object> result = new HashMap<>();
    result.put("sources", sources);
    result.put("values", values);
    result.put("profiles", environment.getActiveProfiles());
    return result;
  }
}
