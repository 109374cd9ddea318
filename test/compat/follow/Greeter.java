package greeter;

import java.io.*;
import org.apache.dubbo.config.*;
import org.apache.dubbo.config.bootstrap.DubboBootstrap;

/** Takes a registry's URL. With a name after it, it is a provider that answers with that name, and else a consumer. */
public class Greeter {
  public interface Service {
    String who();
  }

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    boolean provides = args.length > 1;
    ApplicationConfig application = new ApplicationConfig(provides ? "greeter" : "caller");
    application.setQosEnable(false);
    DubboBootstrap dubbo = DubboBootstrap.getInstance().application(application).registry(new RegistryConfig(args[0]));
    Service service = () -> args[1];
    if (provides) {
      ServiceConfig<Service> provided = new ServiceConfig<>();
      provided.setInterface(Service.class);
      provided.setRef(service);
      dubbo.protocol(new ProtocolConfig("dubbo", -1)).service(provided).start();
    } else {
      ReferenceConfig<Service> reference = new ReferenceConfig<>();
      reference.setInterface(Service.class);
      dubbo.reference(reference).start();
      service = reference.get();
    }
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      String id = line.replaceAll("\\D", "");
      try {
        out.println("{\"id\":" + id + ",\"result\":\"" + service.who() + "\"}");
      } catch (RuntimeException failure) {
        out.println("{\"id\":" + id + ",\"error\":\"" + failure.getClass().getName() + "\"}");
      }
    }
    Runtime.getRuntime().halt(0);
  }
}
