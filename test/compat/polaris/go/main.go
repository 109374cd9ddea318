// Drives polaris-go. It is built together with ../../support/driver-loop.go.
package main

import (
	"fmt"

	polaris "github.com/polarismesh/polaris-go"
	"github.com/polarismesh/polaris-go/pkg/config"
	"github.com/polarismesh/polaris-go/pkg/model"
)

type command struct {
	Id                                              int
	Op, Settings, Namespace, Group, DataId, Content string
}

var (
	files  polaris.ConfigAPI
	groups polaris.ConfigGroupAPI
)

func run(c command) (any, error) {
	switch c.Op {
	case "start":
		return nil, start(c.Settings)
	case "open":
		return open(c)
	case "list":
		return list(c)
	case "create":
		return nil, files.CreateConfigFile(c.Namespace, c.Group, c.DataId, c.Content)
	case "update":
		return nil, files.UpdateConfigFile(c.Namespace, c.Group, c.DataId, c.Content)
	case "publish":
		return nil, files.PublishConfigFile(c.Namespace, c.Group, c.DataId)
	}
	return nil, fmt.Errorf("unknown command %q", c.Op)
}

func start(settings string) error {
	loaded, err := config.LoadConfiguration([]byte(settings))
	if err != nil {
		return err
	}
	context, err := polaris.NewSDKContextByConfig(loaded)
	if err != nil {
		return err
	}
	files, groups = polaris.NewConfigAPIByContext(context), polaris.NewConfigGroupAPIByContext(context)
	return nil
}

func open(c command) (any, error) {
	file, err := files.GetConfigFile(c.Namespace, c.Group, c.DataId)
	if err != nil {
		return nil, err
	}
	file.AddChangeListener(func(change model.ConfigFileChangeEvent) {
		var content any = change.NewValue
		if change.NewValue == "" {
			content = nil
		}
		send(message{"event": "config", "dataId": c.DataId, "content": content})
	})
	if !file.HasContent() {
		return nil, nil
	}
	return file.GetContent(), nil
}

func list(c command) (any, error) {
	group, err := groups.GetConfigGroup(c.Namespace, c.Group)
	if err != nil {
		return nil, err
	}
	listed, _, _ := group.GetFiles()
	names := []string{}
	for _, file := range listed {
		names = append(names, file.FileName)
	}
	return names, nil
}
