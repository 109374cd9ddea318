// Drives nacos-sdk-go. It is built together with ../../support/driver-loop.go.
package main

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"path/filepath"
	"strings"

	"github.com/nacos-group/nacos-sdk-go/v2/clients"
	"github.com/nacos-group/nacos-sdk-go/v2/clients/config_client"
	"github.com/nacos-group/nacos-sdk-go/v2/clients/naming_client"
	"github.com/nacos-group/nacos-sdk-go/v2/common/constant"
	"github.com/nacos-group/nacos-sdk-go/v2/model"
	"github.com/nacos-group/nacos-sdk-go/v2/vo"
)

type command struct {
	Id                                               int
	Op, Address, Namespace, Username, Password, Home string
	DataId, Group, Content, Type, CasMd5             string
	Service, Ip                                      string
	Port                                             uint64
	Ephemeral                                        bool
	Metadata                                         map[string]string
	Properties                                       json.RawMessage
}

var (
	settings vo.NacosClientParam
	config   config_client.IConfigClient
	naming   naming_client.INamingClient
)

func run(c command) (any, error) {
	param := vo.ConfigParam{DataId: c.DataId, Group: c.Group, Content: c.Content, Type: c.Type, CasMd5: c.CasMd5}
	switch c.Op {
	case "create":
		return nil, create(c)
	case "get":
		return config.GetConfig(param)
	case "publish":
		return config.PublishConfig(param)
	case "remove":
		return config.DeleteConfig(param)
	case "listen":
		param.OnChange = func(_, group, dataId, content string) {
			send(message{"event": "config", "dataId": dataId, "group": group, "content": content})
		}
		return nil, config.ListenConfig(param)
	case "unlisten":
		return nil, config.CancelListenConfig(param)
	}
	return runNaming(c)
}

func runNaming(c command) (result any, err error) {
	if naming == nil {
		if naming, err = clients.NewNamingClient(settings); err != nil {
			return nil, err
		}
	}
	switch c.Op {
	case "register":
		return naming.RegisterInstance(vo.RegisterInstanceParam{
			ServiceName: c.Service, GroupName: c.Group, Ip: c.Ip, Port: c.Port,
			Weight: 1, Enable: true, Healthy: true, Ephemeral: c.Ephemeral, Metadata: c.Metadata,
		})
	case "deregister":
		return naming.DeregisterInstance(vo.DeregisterInstanceParam{
			ServiceName: c.Service, GroupName: c.Group, Ip: c.Ip, Port: c.Port, Ephemeral: c.Ephemeral,
		})
	case "instances":
		return naming.SelectAllInstances(vo.SelectAllInstancesParam{ServiceName: c.Service, GroupName: c.Group})
	case "subscribe":
		callback := func(instances []model.Instance, _ error) {
			send(message{"event": "service", "service": c.Service, "group": c.Group, "instances": instances})
		}
		return nil, naming.Subscribe(&vo.SubscribeParam{ServiceName: c.Service, GroupName: c.Group, SubscribeCallback: callback})
	}
	return nil, fmt.Errorf("unknown command %s", c.Op)
}

func create(c command) error {
	var err error
	for _, text := range strings.Split(c.Address, ",") {
		var address netip.AddrPort
		if address, err = netip.ParseAddrPort(text); err != nil {
			return err
		}
		settings.ServerConfigs = append(settings.ServerConfigs, *constant.NewServerConfig(address.Addr().String(), uint64(address.Port())))
	}
	settings.ClientConfig = constant.NewClientConfig(
		constant.WithNamespaceId(c.Namespace),
		constant.WithUsername(c.Username),
		constant.WithPassword(c.Password),
		// By default these two go beside the executable, which all tests share.
		constant.WithCacheDir(filepath.Join(c.Home, "cache")),
		constant.WithLogDir(filepath.Join(c.Home, "log")),
	)
	if err = json.Unmarshal(c.Properties, settings.ClientConfig); err != nil {
		return err
	}
	config, err = clients.NewConfigClient(settings)
	return err
}
