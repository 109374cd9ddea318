import com.alipay.sofa.registry.client.api.Publisher;
import com.alipay.sofa.registry.client.api.Register;
import com.alipay.sofa.registry.client.api.registration.ConfiguratorRegistration;
import com.alipay.sofa.registry.client.api.registration.PublisherRegistration;
import com.alipay.sofa.registry.client.api.registration.SubscriberRegistration;
import com.alipay.sofa.registry.client.provider.DefaultRegistryClient;
import com.alipay.sofa.registry.client.provider.DefaultRegistryClientConfigBuilder;
import com.alipay.sofa.registry.core.model.ScopeEnum;
import com.alipay.sofa.rpc.config.ApplicationConfig;
import com.alipay.sofa.rpc.config.ConsumerConfig;
import com.alipay.sofa.rpc.config.ProviderConfig;
import com.alipay.sofa.rpc.config.RegistryConfig;
import com.alipay.sofa.rpc.config.ServerConfig;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives registry-client-all and SOFARPC. ../../support/driver-process.ts describes the protocol. */
public class Driver {
  public interface Greeter {
    String greet(String name);
  }

  /** `name` is the test's own name for a registration. */
  static class Command {
    int id, port, ownPort;
    String op, app, zone, name, dataId, scope;
    List<String> data;
  }

  static final Gson json = new GsonBuilder().serializeNulls().create();
  static final PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
  static final Map<String, Register> registered = new HashMap<>();
  static DefaultRegistryClient client;
  static Greeter greeter;

  public static void main(String[] args) throws Exception {
    System.setOut(System.err);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      Command command = json.fromJson(line, Command.class);
      try {
        send(Map.of("id", command.id, "result", run(command)));
      } catch (Exception error) {
        send(Map.of("id", command.id, "error", error + ", caused by " + error.getCause()));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static void send(Object message) {
    replies.println(json.toJson(message));
  }

  static void observed(String name, Object data) {
    Map<String, Object> event = new HashMap<>(Map.of("event", name));
    event.put("data", data);
    send(event);
  }

  static String run(Command command) {
    switch (command.op) {
      case "start" -> {
        client = new DefaultRegistryClient(DefaultRegistryClientConfigBuilder.start().setAppName(command.app)
            .setZone(command.zone).setRegistryEndpoint("127.0.0.1").setRegistryEndpointPort(command.port).build());
        client.init();
      }
      case "publish" -> {
        String[] data = command.data.toArray(String[]::new);
        if (registered.get(command.name) instanceof Publisher publisher) publisher.republish(data);
        else registered.put(command.name, client.register(new PublisherRegistration(command.dataId), data));
      }
      case "subscribe" -> {
        SubscriberRegistration registration =
            new SubscriberRegistration(command.dataId, (id, data) -> observed(command.name, data.getZoneData()));
        registration.setScopeEnum(ScopeEnum.valueOf(command.scope));
        registered.put(command.name, client.register(registration));
      }
      case "watch" -> registered.put(command.name, client.register(
          new ConfiguratorRegistration(command.dataId, (id, config) -> observed(command.name, config.getData()))));
      case "unregister" -> registered.remove(command.name).unregister();
      case "provide" -> new ProviderConfig<Greeter>().setInterfaceId(Greeter.class.getName())
          .setApplication(new ApplicationConfig().setAppName(command.app)).setRegistry(registry(command))
          .setServer(new ServerConfig().setProtocol("bolt").setHost("127.0.0.1").setPort(command.ownPort)
              .setVirtualHost("127.0.0.1"))
          .setRef(name -> "Hello, " + name).export();
      case "consume" -> greeter = new ConsumerConfig<Greeter>().setInterfaceId(Greeter.class.getName())
          .setApplication(new ApplicationConfig().setAppName(command.app)).setRegistry(registry(command))
          .setProtocol("bolt").setTimeout(20_000).refer();
      case "greet" -> {
        return greeter.greet(command.name);
      }
      default -> throw new IllegalArgumentException("Unknown command " + command.op);
    }
    return "";
  }

  static RegistryConfig registry(Command command) {
    return new RegistryConfig().setProtocol("sofa").setAddress("127.0.0.1:" + command.port);
  }
}
